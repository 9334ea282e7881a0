// Whatever a user has named goes into the page through these, and so stays text.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Untouched if it already says so, which spares the browser a layout in every frame. */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Shown with this text, or hidden if there is none. */
export function tell(target, text) {
  write(target, text ?? "");
  target.hidden = !text;
}

export const listItems = (texts) => texts.map((text) => element("li", {}, text));

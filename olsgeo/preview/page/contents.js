// The list of scenes, with the steps of the one that is open.

import { $, element } from "./dom.js";

export function setUpContents(viewer, player) {
  const steps = element("ol");
  const entries = new Map();
  let marked = null;

  const item = (name, title, place) =>
    element("li", {}, element("button", { title, onclick: () => player.open(place) }, name));

  viewer.on("offer", () => {
    entries.clear();
    for (const [entry, title] of viewer.offer.entries) {
      entries.set(entry, item(title, title, { entry, step: 0, at: 1 }));
    }
    $("#contents").replaceChildren(...entries.values());
    marked = null;
  });

  viewer.on("outline", () => {
    const { entry } = viewer.outline;
    steps.replaceChildren(
      ...viewer.outline.steps.map(({ name, caption }) => item(name, caption, { entry, step: name, at: 1 })),
    );
  });

  viewer.on("picture failure", () => {
    const entry = entries.get(viewer.wish.entry);
    const step = steps.children[viewer.stepIndex];
    if (!entry || marked === (step ?? entry)) return;
    marked = step ?? entry;
    for (const button of $("#contents").querySelectorAll("button")) button.ariaCurrent = null;
    entry.firstChild.ariaCurrent = "true";
    if (steps.parentNode !== entry) entry.append(steps);
    steps.hidden = !step;
    for (const each of steps.children) each.firstChild.ariaCurrent = each === step ? "step" : null;
    marked.scrollIntoView({ block: "nearest", container: "nearest" });
  });
}

// The keys, and the list of them that ? shows.

import { $, element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Escape: "Esc" };
// In pixels of the page, for each press.
const ORBIT = 25;
const NUDGE = 8;
const ZOOM = 1.15;

export function setUpKeys(player, hand) {
  const press = (selector) => () => $(selector).click();
  const zoom = (key) => hand.push(hand.viewAt(), [0, 0], key === "-" ? 1 / ZOOM : ZOOM);
  const bindings = [
    [["ArrowRight", " ", "PageDown"], "Play the next step, or finish its move", () => player.next()],
    [["ArrowLeft", "PageUp"], "Go to the end of the step before", () => player.back()],
    [["Home", "End"], "The start or the end of the scene", (key) => player.seek(key === "End" ? Infinity : 0)],
    [["[", "]"], "The scene before or after", (key) => player.openNeighbour(key === "]" ? 1 : -1)],
    [["p"], "Play all, or pause", () => player.playOrPause()],
    [[",", "."], "One frame back or on", (key) => player.nudge(key === "." ? 1 : -1)],
    [["Shift", "arrows"], "Orbit, or move what is chosen"],
    [["+", "-"], "Zoom in or out", zoom],
    [["r"], "Reset the view", press("#reset-view")],
    [["g"], "Choose the next point or candidate; with Shift, the last", (_, back) => hand.choose(back ? -1 : 1)],
    [["Escape"], "Let go of it", () => hand.choose(0)],
    [["u"], "Undo the changes to the table", press("#reset-table")],
    [["n", "m"], "Show or hide the notes, or the numbers", (key) => press(key === "n" ? "#show-notes" : "#show-numbers")()],
    [["f"], "Full screen", press("#full")],
    [["s"], "Save this view", press("#save")],
    [["?"], "These keys", press("#help")],
  ];

  for (const [keys, meaning] of bindings) {
    const caps = keys.map((key) => element("kbd", {}, NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())));
    $("#keys").append(element("dt", {}, ...caps), element("dd", {}, meaning));
  }

  function actionFor({ key, shiftKey }) {
    if (shiftKey && key in ARROWS) {
      const pixels = hand.chosen ? NUDGE : ORBIT;
      return () => hand.push(hand.chosen ?? hand.viewAt(), ARROWS[key].map((unit) => unit * pixels));
    }
    const plain = key === "=" ? "+" : key.length > 1 ? key : key.toLowerCase();
    const action = bindings.find(([keys]) => keys.includes(plain))?.[2];
    return action && (() => action(plain, shiftKey));
  }

  addEventListener("keydown", (event) => {
    const action = !isForBrowser(event) && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  // A button that was clicked gives up the focus, so that Space goes on to play the next step.
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
}

function isForBrowser(event) {
  const { key, target } = event;
  // Many keyboards need AltGr or Option for the brackets.
  const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  if (isShortcut || $("dialog[open]")) return true;
  // A clicker works wherever the focus is.
  if (key === "PageDown" || key === "PageUp") return false;
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return target.matches("#formula") || (key === " " && target.matches("button"));
}

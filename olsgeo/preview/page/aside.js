// The speaker notes, and the numbers behind the frame.

import { $, element, listItems, write } from "./dom.js";

// Nobody reads numbers faster, and setting them would cost frames.
const WHILE_PLAYING = 100;

export function setUpAside(viewer, player) {
  const list = $("#numbers dl");
  let shownAt = 0;

  function showNotes() {
    const { steps, stepIndex } = viewer;
    if (stepIndex < 0) return;
    const coming = steps[stepIndex + 1];
    write($("#spoken"), steps[stepIndex].notes);
    write($("#coming"), coming ? `Next: ${coming.caption}` : "");
  }

  function showNumbers() {
    if ($("#numbers").hidden || !viewer.picture) return;
    if (player.playing && Date.now() - shownAt < WHILE_PLAYING) return;
    shownAt = Date.now();
    const { numbers } = viewer.picture;
    if (list.children.length !== numbers.length) {
      list.replaceChildren(...numbers.map(() => element("div", {}, element("dt"), element("dd"))));
    }
    numbers.forEach(([name, value], index) => {
      write(list.children[index].firstChild, name);
      write(list.children[index].lastChild, value);
    });
  }

  viewer.on("picture", showNotes);
  viewer.on("picture", showNumbers);
  viewer.on("outline", () => $("#notices").replaceChildren(...listItems(viewer.outline.notices)));

  for (const name of ["notes", "numbers"]) {
    const show = (isShown) => {
      $(`#${name}`).hidden = !isShown;
      $(`#show-${name}`).ariaPressed = isShown;
      sessionStorage.setItem(name, isShown);
      showNumbers();
    };
    show(sessionStorage.getItem(name) !== "false");
    $(`#show-${name}`).addEventListener("click", () => show($(`#${name}`).hidden));
  }
}

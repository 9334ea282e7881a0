// The picture, and what lies over it: errors, and marks of what the viewer has changed.

import { $, tell, write } from "./dom.js";
import { Painter } from "./painter.js";

export function setUpStage(viewer) {
  const canvas = $("#picture");
  const painter = new Painter(canvas);

  viewer.on("outline", () => {
    for (const [role, colour] of Object.entries(viewer.outline.colours)) {
      document.documentElement.style.setProperty(`--${role}`, colour);
    }
    document.title = `${viewer.outline.title} · olsgeo`;
  });

  viewer.on("picture", () => {
    const { description, isChanged, contest, kept } = viewer.picture;
    painter.show(viewer.picture, viewer.outline.colours);
    canvas.ariaLabel = description;
    canvas.classList.add("painted");
    if (!viewer.wish.isMoving) write($("#announcer"), description);
    $("#changed").hidden = !isChanged;
    $("#turned").hidden = !Object.keys(kept.turns).length;
    $("#contest").hidden = !kept.beta;
    write($("#contest span"), contest ?? "Your candidate");
    showError(null);
  });

  viewer.on("failure", showError);
  viewer.on("wish picture failure", () => (canvas.ariaBusy = viewer.isBusy));
  // Once a point is let go, the scene frames its new table afresh.
  viewer.on("release", ({ grip }) => grip === "point" && dissolve());

  function showError(error) {
    tell($("#error"), error);
    $("#stage").classList.toggle("stale", Boolean(error) && !viewer.steps.length);
  }

  async function dissolve() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const afterimage = Object.assign($("#afterimage"), { width: canvas.width, height: canvas.height });
    afterimage.getContext("2d").drawImage(canvas, 0, 0);
    // The wish that ends the drag is made just after this event.
    await Promise.resolve();
    await viewer.settled;
    afterimage.animate({ visibility: ["visible", "visible"], opacity: [1, 0] }, 300);
  }
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else $("#stage").requestFullscreen?.();
}

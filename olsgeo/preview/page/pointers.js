// A mouse, a pen or fingers on the picture.

import { $ } from "./dom.js";

// In pixels of the screen: how near a press must be to a mark, and how far a tap may stray.
const REACH = { mouse: 14, other: 26 };
const TAP = 3;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
// A pointermove waits for the next frame, in which time the server could have answered.
const MOVE = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";

export function setUpPointers(viewer, player, hand) {
  const canvas = $("#picture");
  const pointers = new Map();
  let gesture = null;

  const scale = () => (viewer.picture?.page[0] ?? 0) / canvas.clientWidth;
  const onPage = (event) => [event.offsetX * scale(), event.offsetY * scale()];

  function handleAt(place, { pointerType }) {
    return hand.markAt(place, (REACH[pointerType] ?? REACH.other) * scale()) ?? hand.viewAt(place);
  }

  /** The middle of the fingers, and how far apart they are. */
  function grasp() {
    const [a, b = a] = pointers.values();
    return { middle: a.map((value, i) => (value + b[i]) / 2), span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  }

  function hover(event) {
    const handle = handleAt(onPage(event), event);
    canvas.style.cursor = !handle ? "" : handle.grip === "view" ? "grab" : "move";
    hand.ring(handle ?? hand.chosen);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, onPage(event));
    hand.choose(0);
    gesture = { ...grasp(), handle: null, isTap: pointers.size === 1 };
  });

  canvas.addEventListener("pointermove", (event) => pointers.has(event.pointerId) || hover(event));

  canvas.addEventListener(MOVE, (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, onPage(event));
    if (!gesture) return;
    const { middle, span } = grasp();
    const shift = middle.map((value, i) => value - gesture.middle[i]);
    if (gesture.isTap && Math.hypot(...shift) < TAP * scale()) return;
    gesture.isTap = false;
    // A moving picture has nothing to hold until it has stopped.
    player.pause();
    gesture.handle ??= gesture.span ? hand.viewAt(gesture.middle) : handleAt(gesture.middle, event);
    if (gesture.handle) hand.hold(gesture.handle, shift, span / gesture.span || 1);
  });

  function lift(event) {
    if (!pointers.delete(event.pointerId)) return;
    // In full screen a tablet has no keys and no buttons.
    const isTap = gesture?.isTap && event.type === "pointerup" && event.pointerType === "touch";
    if (isTap && document.fullscreenElement) {
      if (event.offsetX < canvas.clientWidth / 3) player.back();
      else player.next();
    }
    gesture = null;
    hand.letGo();
  }
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("pointerleave", () => hand.ring(hand.chosen));

  canvas.addEventListener(
    "wheel",
    (event) => {
      const view = hand.viewAt(onPage(event));
      if (!view || gesture) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      hand.push(view, [0, 0], Math.exp(-ZOOM_PER_WHEEL_PIXEL * pixels));
    },
    { passive: false },
  );
}

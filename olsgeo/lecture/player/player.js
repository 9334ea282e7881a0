const slides = [...document.querySelectorAll("template")].map((slide) => slide.dataset);
const byId = (id) => document.getElementById(id);
const [clip, still, notes, chapters, stage] = ["clip", "still", "notes", "chapters", "screen"].map(byId);
const SWIPE = 50;
let current = 0;
let isMoving = false;

function rest() {
  isMoving = false;
  still.src = `data:image/svg+xml;base64,${slides[current].still}`;
  still.hidden = false;
}

function show(index, plays) {
  current = Math.min(Math.max(index, 0), slides.length - 1);
  const slide = slides[current];
  still.alt = slide.text;
  notes.textContent = slide.notes;
  byId("count").textContent = `${current + 1} / ${slides.length}`;
  byId("back").disabled = current === 0;
  chapters.value = slides.findLastIndex((each, at) => each.chapter && at <= current);
  history.replaceState(null, "", `#${current + 1}`);
  clip.pause();
  if (!plays) return rest();
  isMoving = true;
  URL.revokeObjectURL(clip.src);
  const bytes = Uint8Array.from(atob(slide.clip), (letter) => letter.charCodeAt(0));
  clip.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  clip.play().catch((error) => error.name === "AbortError" || rest());
}

// The last picture stays up until the clip has a frame to show.
clip.onplaying = () => (still.hidden = isMoving);
clip.ontimeupdate = () => isMoving && clip.currentTime >= slides[current].moving && rest();
clip.onended = rest;

const next = () => (isMoving ? rest() : current < slides.length - 1 && show(current + 1, true));
const back = () => show(current - 1, false);
const replay = () => show(current, true);
const toggle = () => byId("toggle").setAttribute("aria-pressed", !(notes.hidden = !notes.hidden));
const full = () => (document.fullscreenElement ? document.exitFullscreen() : stage.requestFullscreen?.());
const fromAddress = () => show((parseInt(location.hash.slice(1)) || 1) - 1, false);

const keys = {
  ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => show(0, false), End: () => show(slides.length, false),
  r: replay, n: toggle, f: full,
};
onkeydown = (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  const isForControl = event.target === chapters || (event.key === " " && event.target.matches("button:focus-visible"));
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

for (const [id, action] of Object.entries({ next, back, replay, toggle, full })) {
  byId(id).onclick = (event) => {
    action();
    // After a click, Space should step on and not press the button again.
    if (event.detail) event.currentTarget.blur();
  };
}

let pressedAt = 0;
stage.onpointerdown = (event) => (pressedAt = event.clientX);
stage.onpointerup = (event) => {
  if (event.button) return;
  const moved = event.clientX - pressedAt;
  const goesBack = Math.abs(moved) > SWIPE ? moved > 0 : event.clientX < innerWidth / 4;
  (goesBack ? back : next)();
};

slides.forEach((slide, index) => slide.chapter && chapters.add(new Option(slide.chapter, index)));
chapters.onchange = () => {
  show(Number(chapters.value), true);
  chapters.blur();
};
onhashchange = fromAddress;
fromAddress();

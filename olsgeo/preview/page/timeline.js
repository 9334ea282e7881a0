// The steps laid end to end, to be scrubbed.

import { $, element, write } from "./dom.js";

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function setUpTimeline(viewer, player) {
  const scrubber = $("#scrubber");
  const segments = $("#segments");

  viewer.on("outline", () => {
    segments.replaceChildren(
      ...viewer.outline.steps.map(({ name, duration }) => {
        const segment = element("div", {}, name);
        segment.style.setProperty("--duration", duration);
        return segment;
      }),
    );
  });

  viewer.on("picture", () => {
    const { stepIndex, wish } = viewer;
    const { seconds, duration } = player;
    $("#play").ariaPressed = player.playing === "all";
    if (stepIndex < 0) return;
    [...segments.children].forEach((segment, index) => {
      const played = index === stepIndex ? wish.at : Number(index < stepIndex);
      segment.style.setProperty("--played", `${100 * played}%`);
      segment.classList.toggle("current", index === stepIndex);
    });
    segments.style.setProperty("--playhead", `${(100 * seconds) / duration}%`);
    write($("#clock"), `${minutes(seconds)} / ${minutes(duration)}`);
    scrubber.max = duration;
    if (!scrubber.matches(":active")) scrubber.value = seconds;
    scrubber.ariaValueText = `${wish.step}, ${minutes(seconds)}`;
  });

  scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber, true));
  scrubber.addEventListener("change", () => player.seek(scrubber.valueAsNumber));
}

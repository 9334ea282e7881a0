// The address holds the place and the choices, so that a reload or a bookmark returns there.

const CHOICES = ["table", "formula", "focus", "theme"];

export function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const at = Number(query.get("t") ?? 1);
  return {
    entry: query.get("scene") ?? "",
    step: query.get("step") ?? 0,
    at: at >= 0 && at <= 1 ? at : 1,
    ...Object.fromEntries(CHOICES.map((name) => [name, query.get(name) ?? ""])),
  };
}

export function keepAddress(viewer, player) {
  viewer.on("picture", () => {
    const { wish } = viewer;
    // Browsers refuse to rewrite the address in every frame.
    if (wish.isMoving || wish.drag || viewer.isBusy) return;
    const chosen = CHOICES.filter((name) => wish[name]).map((name) => [name, wish[name]]);
    const place = [["scene", wish.entry], ["step", wish.step], ["t", wish.at]];
    history.replaceState(null, "", `#${new URLSearchParams([...place, ...chosen])}`);
  });
  addEventListener("hashchange", () => {
    const wanted = readAddress();
    player.open({ ...wanted, entry: wanted.entry || viewer.offer.first });
  });
}

// The table, the formula, the focus and the theme.

import { $, tell } from "./dom.js";
import { post } from "./link.js";

export function setUpChoices(viewer, player) {
  const [table, formula, focus, theme] = ["#table", "#formula", "#focus", "#theme"].map($);
  /** While a choice is refused, the fields keep it, so that it can be mended. */
  let refused = null;

  function refuse(field, error) {
    if (refused) refused.ariaInvalid = null;
    refused = error ? field : null;
    if (refused) refused.ariaInvalid = true;
    tell($("#choice-error"), error);
    $("#choice-error").style.left = field === formula ? `${formula.offsetLeft}px` : "";
  }

  async function choose(field, changes) {
    player.pause();
    refuse(field, await viewer.attempt({ ...changes, beta: null }));
    showChoices();
    // The keys go back to the picture, unless the list is being walked with them.
    if (!refused && (field === formula || field.matches(":hover"))) field.blur();
  }

  function chooseTable(name) {
    table.value = name;
    formula.value = "";
    return choose(table, { table: name, formula: "", focus: "" });
  }

  /** A dropped table's token ends in its file's name. */
  function offerTable(token) {
    const isListed = [...table.options].some(({ value }) => value === token);
    if (!isListed) table.add(new Option(token.split("/").at(-1), token));
  }

  function showChoices() {
    const { outline, wish } = viewer;
    if (refused || !outline) return;
    offerTable(wish.table);
    table.options[0].text = outline.ownTable ? `${outline.ownTable} (default)` : "default";
    table.value = wish.table;
    formula.value = outline.formula;
    focus.replaceChildren(new Option("default", ""), ...outline.terms.map((term) => new Option(term, term)));
    focus.value = wish.focus;
    $("#focus-field").hidden = outline.terms.length < 2;
    theme.value = wish.theme;
  }

  async function open(file) {
    if (!file) return;
    try {
      const { token } = await (await post(`/tables?name=${encodeURIComponent(file.name)}`, file)).json();
      offerTable(token);
      await chooseTable(token);
      // Most tables need to be told what to fit.
      if (refused) formula.focus();
    } catch (error) {
      refuse(table, error.message);
    }
  }

  viewer.on("offer", () => {
    if (table.length) return;
    table.add(new Option("default", ""));
    for (const [name, title] of viewer.offer.tables) table.add(Object.assign(new Option(name, name), { title }));
    theme.append(new Option("default", ""), ...viewer.offer.themes.map((name) => new Option(name, name)));
    // If the address names what cannot be drawn, the fields show it, and can undo it.
    offerTable(viewer.wish.table);
    table.value = viewer.wish.table;
    formula.value = viewer.wish.formula;
  });
  viewer.on("outline", showChoices);

  table.addEventListener("change", () => chooseTable(table.value));
  focus.addEventListener("change", () => choose(focus, { focus: focus.value }));
  theme.addEventListener("change", () => choose(theme, { theme: theme.value }));
  $("#choices").addEventListener("submit", (event) => {
    event.preventDefault();
    choose(formula, { table: table.value, formula: formula.value.trim(), focus: "" });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    refuse(null, null);
    showChoices();
    formula.blur();
  });

  $("#open").addEventListener("click", () => $("#file").click());
  $("#file").addEventListener("change", ({ target }) => open(target.files[0]).then(() => (target.value = "")));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("#drop").hidden = false;
  });
  addEventListener("dragleave", ({ relatedTarget }) => ($("#drop").hidden ||= !relatedTarget));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    $("#drop").hidden = true;
    open(event.dataTransfer.files[0]);
  });
}

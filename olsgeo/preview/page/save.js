// Saving the view, and the command that draws it again.

import { $, element, listItems, tell, write } from "./dom.js";
import { post } from "./link.js";

export function setUpSaving(viewer, player) {
  const format = $("#format");
  let wish, offered;

  const say = (...texts) => $("#cautions").replaceChildren(...listItems(texts));
  const reporting = (action) => () => action().catch((error) => say(error.message));

  function showCommand() {
    const command = offered?.commands[format.value];
    $("#again").hidden = $("#copy").hidden = !command;
    write($("#command"), command ?? "");
    write($("#copy"), "Copy the command");
  }

  async function open() {
    player.pause();
    wish = await viewer.act(() => JSON.stringify(viewer.wish));
    offered = null;
    try {
      offered = await (await post("/export", wish)).json();
      const where = offered.table ? [`Run the command in the folder that holds ${offered.table}.`] : [];
      say(...where, ...offered.cautions);
    } finally {
      tell($("#download-table"), offered?.table && `Save ${offered.table}`);
      showCommand();
      $("#save-dialog").showModal();
    }
  }

  async function download(what, name) {
    const href = URL.createObjectURL(await (await post(`/export/${what}`, wish)).blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function copy() {
    getSelection().selectAllChildren($("#command"));
    await navigator.clipboard.writeText($("#command").textContent);
    write($("#copy"), "Copied");
  }

  format.addEventListener("change", showCommand);
  $("#save").addEventListener("click", reporting(open));
  $("#copy").addEventListener("click", reporting(copy));
  $("#download").addEventListener("click", reporting(() => download(format.value, `${offered?.stem}.${format.value}`)));
  $("#download-table").addEventListener("click", reporting(() => download("table", offered.table)));
}

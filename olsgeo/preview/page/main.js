// Puts the page together. Python computes every picture; the page asks for one and paints it.

import { keepAddress, readAddress } from "./address.js";
import { setUpAside } from "./aside.js";
import { setUpChoices } from "./choices.js";
import { setUpContents } from "./contents.js";
import { $ } from "./dom.js";
import { Hand } from "./hand.js";
import { setUpKeys } from "./keys.js";
import { Player } from "./player.js";
import { setUpPointers } from "./pointers.js";
import { setUpSaving } from "./save.js";
import { setUpStage, toggleFullScreen } from "./stage.js";
import { setUpTimeline } from "./timeline.js";
import { Viewer } from "./viewer.js";

export const viewer = new Viewer(readAddress());
export const player = new Player(viewer);
const hand = new Hand(viewer, player);

setUpStage(viewer);
setUpTimeline(viewer, player);
setUpContents(viewer, player);
setUpAside(viewer, player);
setUpChoices(viewer, player);
setUpSaving(viewer, player);
setUpPointers(viewer, player, hand);
setUpKeys(player, hand);
keepAddress(viewer, player);

const resetting = (changes) => () => viewer.act(() => viewer.change(changes));
const buttons = {
  "#back": () => player.back(),
  "#next": () => player.next(),
  "#play": () => player.playOrPause(),
  "#full": toggleFullScreen,
  "#help": () => $("#help-dialog").showModal(),
  "#reset-view": resetting({ turns: {} }),
  "#reset-table": resetting({ edits: {} }),
  "#reset-candidate": resetting({ beta: null }),
};
for (const [selector, action] of Object.entries(buttons)) $(selector).addEventListener("click", action);

viewer.connect();

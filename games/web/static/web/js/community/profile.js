import { $ } from "../dom.js";
import { safetyButtons } from "./actions.js";

const box = $("#player-actions");
if (box) {
  box.className = "row";
  box.append(...(await safetyButtons(box.dataset, { player: box.dataset.player })));
}

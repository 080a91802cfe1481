// The buttons in the dialog that a tap on a seat opens.

import { $, el } from "../dom.js";
import { profileLink, safetyButtons } from "./actions.js";

const box = $("#seat-actions");

document.addEventListener("seat", async ({ detail: { seat, match } }) => {
  // A new row each time, so that a slow answer cannot land under another seat's name.
  const row = el("div", { class: "row" }, seat.player && profileLink(seat));
  box.replaceChildren(row);
  if (seat.player && box.dataset.me && seat.player !== box.dataset.me) {
    row.append(...(await safetyButtons(seat, { match: match.id, seat: seat.seat })));
  }
});

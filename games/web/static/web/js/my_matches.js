// Keeps the list of your matches and invitations fresh, by asking the server to draw it again.

import { api } from "./api.js";
import { $, oneAtATime } from "./dom.js";
import { accept } from "./seating.js";
import { follow } from "./stream.js";

// A live match changes many times a second.
const CALM_MS = 800;
const list = $("#my-matches");
let due;

async function redraw() {
  due = null;
  const page = await fetch(location.href).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById(list.id);
  if (!fresh || fresh.isEqualNode(list)) return;
  const focused = list.contains(document.activeElement) && document.activeElement.id;
  list.hidden = fresh.hidden;
  list.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus();
}

const soon = () => (due ??= setTimeout(redraw, CALM_MS));
follow("stream", { snapshot: soon, message: soon, invitation: soon, left: soon });

const answer = oneAtATime(async ({ target }) => {
  const invitation = target.closest(".invitation").dataset;
  try {
    if (target.dataset.answer === "accept") await accept(invitation);
    else await api("POST", `invitations/${invitation.id}/decline`);
  } finally {
    await redraw();
  }
});
list.onclick = (event) => void (event.target.dataset.answer && answer(event));

// The lobby, until the cards are dealt.

import { api } from "../api.js";
import { keepAwake } from "../awake.js";
import { confirmed } from "../confirm.js";
import { $, $$, given, leaveFor, oneAtATime, toast } from "../dom.js";
import { signIn } from "../guest.js";
import { followMatch } from "../match_stream.js";
import { showOrders } from "../orders.js";
import { addSalt } from "../seating.js";
import "../share.js";
import { _, ngettext } from "../words.js";
import { showRoster } from "./roster.js";
import { offerSettings, showSettings } from "./settings.js";

let match = given("match");
let leaving = false;

function show(fresh = match) {
  if (leaving || fresh.version < match.version) return;
  match = fresh;
  if (match.status !== "lobby" || !match.you) {
    leaving = true;
    return location.reload();
  }
  const { seats, host, you, rules } = match;
  const hosting = host === you.seat;
  document.documentElement.dataset.theme = rules.theme;
  for (const each of $$("[data-for-host]")) each.hidden = !hosting;
  $("#start").ariaDisabled = seats.length < 2;
  $("#start span").textContent = seats.length < 2 ? _("Waiting for players")
    : ngettext("Deal to %(count)s player", "Deal to %(count)s players", seats.length);
  $("#waiting").hidden = hosting;
  $("#waiting").textContent = host === null ? _("You are in.") : _("You are in. %(name)s will deal.", seats[host]);
  showRoster(match, (seat) => act("DELETE", `/seats/${seat}`));
  showSettings(match);
  showOrders(match);
  keepAwake(match.pace === "live");
}

/** A refusal also puts the page back as the server has it. */
async function act(method, path, body) {
  let answer;
  try {
    answer = await api(method, `matches/${match.id}${path}`, body);
  } finally {
    show(answer);
  }
}

async function leave(how) {
  leaving = true;
  try {
    await api("POST", `matches/${match.id}/${how}`);
    await leaveFor("/");
  } finally {
    leaving = false;
    show();
  }
}

$("#start").onclick = oneAtATime(() => act("POST", "/start"));
$("#leave").onclick = oneAtATime(() => leave("leave"));
$("#cancel").onclick = async () => {
  if (await confirmed(_("Close the room?"), _("Everyone in it is sent away."), _("Close it"))) await leave("cancel");
};
for (const button of $$("[data-add-bot]")) {
  button.onclick = oneAtATime(() => act("POST", "/bots", { level: button.dataset.addBot }));
}
$("#invite").onsubmit = oneAtATime(async ({ target: form }) => {
  const name = form.elements.invitee.value;
  await act("POST", "/invitations", { name });
  toast(_("%(name)s is invited.", { name }), "success");
  form.reset();
});
$("#rename form")?.addEventListener("submit", oneAtATime(async ({ target: form }) => {
  await signIn(form);
  $("#rename").close();
}));

offerSettings((changes) => act("PATCH", "", changes));
show();
followMatch(match, {
  changed: show,
  refused() {
    if (!leaving) location.assign(`/r/${match.code}?unseated`);
  },
});
addSalt(match);

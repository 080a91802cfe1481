// The front page's ways to start a match.

import { $, $$, given, oneAtATime } from "./dom.js";
import { signIn } from "./guest.js";
import { recall, remember } from "./memory.js";
import { host } from "./seating.js";

const mostSeats = given("most-seats");
// A window always has a clock. The longest one is as good as none.
const NO_CLOCK = { turn: null, window: 14 * 86400 };
const TABLES = {
  room: { rules: { preset: "party" }, pace: "live", seats: mostSeats.party },
  days: { pace: "correspondence", seats: mostSeats.classic },
};

const solo = $("#solo");
for (const [name, value] of Object.entries(recall("solo", {}))) solo.elements[name].value = value;

solo.onsubmit = oneAtATime(async () => {
  const answers = Object.fromEntries(new FormData(solo));
  remember("solo", answers);
  const bots = Array(Number(answers.bots)).fill(JSON.parse(answers.level));
  const seats = bots.length + 1;
  const rules = { preset: seats > mostSeats.classic ? "party" : "classic", theme: "kittens" };
  await signIn(solo);
  await host({ rules, seats, bots, pace: "live", clock: NO_CLOCK, first: 0 });
});

const askName = $("#ask-name");
for (const button of $$("[data-host]")) {
  const open = oneAtATime(async () => {
    await signIn();
    await host(TABLES[button.dataset.host]);
  });
  button.onclick = !askName ? open : () => {
    $("form", askName).onsubmit = open;
    askName.showModal();
    $("input", askName).focus();
  };
}

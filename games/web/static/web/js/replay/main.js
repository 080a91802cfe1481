// Stepping through a finished match, with every hand shown.

import { $, el, given } from "../dom.js";
import { byKind, face, portrait } from "../pieces.js";
import { _ } from "../words.js";
import { offerReview } from "./review.js";

const AUTOPLAY_MS = 1300;
const match = given("match");
const frames = given("frames");
const slider = $("#step");
let timer;

function hand({ seat, name }, { hands, places, turn, turns_owed: turns }) {
  const place = places[seat];
  const state = place === 1 ? _("Winner")
    : place ? _("Out, in place %(place)s", { place })
    : seat !== turn ? ""
    : turns > 1 ? _("On turn, owing %(turns)s", { turns }) : _("On turn");
  const cards = byKind(hands[seat]).flatMap(([card, count]) => Array(count).fill(card));
  return el("li", {},
    el("div", { class: "row" },
      portrait(seat),
      el("bdi", {}, name),
      state && el("span", { class: `badge ${place > 1 ? "hot" : "sun"}` }, state),
    ),
    el("div", { class: "spread-out" }, cards.map(face)),
  );
}

function show(step) {
  slider.value = step;
  const index = slider.valueAsNumber;
  const frame = frames[index];
  $("#told").textContent = index ? frame.events.map(({ text }) => text).join(" ") : _("The cards are dealt.");
  $("#count").textContent = slider.ariaValueText = _("%(step)s of %(steps)s", { step: index, steps: slider.max });
  $("#deck").replaceChildren(...frame.deck.map(face));
  $("#hands").replaceChildren(...match.seats.map((seat) => hand(seat, frame)));
  markInReview?.(frame.version);
  if (index === frames.length - 1) autoplay(false);
}

function autoplay(on) {
  clearInterval(timer);
  $("#run").ariaPressed = on;
  if (!on) return;
  if (slider.value === slider.max) show(0);
  timer = setInterval(() => show(slider.valueAsNumber + 1), AUTOPLAY_MS);
}

function go(step) {
  autoplay(false);
  show(step);
}

const goToVersion = (wanted) => go(frames.findLastIndex(({ version }) => version <= wanted));
const markInReview = match.you && offerReview(match.id, goToVersion);

slider.max = frames.length - 1;
slider.oninput = () => go(slider.value);
$("#back").onclick = () => go(slider.valueAsNumber - 1);
$("#forward").onclick = () => go(slider.valueAsNumber + 1);
$("#run").onclick = () => autoplay($("#run").ariaPressed !== "true");
addEventListener("keydown", ({ key, target, altKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !target.matches("input, #deck")) go(slider.valueAsNumber + by);
});
show(0);

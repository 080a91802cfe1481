// How each event is acted out, and for how many milliseconds.

import { $ } from "../dom.js";
import { _ } from "../words.js";
import { seatSpot } from "./seats.js";
import { cue } from "./senses.js";
import { bubble, fly, reveal, shake, shout, sparks } from "./stage.js";

const pile = $("#draw-pile");
const discard = $("#discard-pile");

function move(card, from, to, time, sound = "card") {
  cue(sound);
  fly(card, from, to, time * 0.8);
}

const say = (words) => (event, time) => bubble(words, seatSpot(event.seat), time);

function steal({ seat, target, card }, time) {
  move(card, seatSpot(target), seatSpot(seat), time, "steal");
}

const SCENES = {
  drew: [650, ({ seat, card }, time) => move(card, pile, seatSpot(seat), time)],
  drew_bomb: [1400, ({ card }, time) => {
    cue("bomb");
    reveal([card], time);
    shake(pile, time / 2);
  }],
  defused: [1100, ({ seat }, time) => {
    move("defuse", seatSpot(seat), discard, time, "defuse");
    shout(_("Phew!"), "mint", time);
  }],
  buried: [800, ({ seat, card }, time) => move(card, seatSpot(seat), pile, time)],
  exploded: [1600, ({ seat }, time) => {
    cue("boom");
    shout(_("BOOM!"), "hot", time);
    sparks(seatSpot(seat), ["hot", "sun"], time);
    shake($("#rug"), time / 3);
  }],
  resigned: [900, say(_("I give up"))],
  won: [500, ({ seat }, time) => {
    cue("win");
    sparks(seatSpot(seat), ["mint", "sun", "pink", "sky"], time * 4);
  }],
  played: [950, ({ seat, cards }, time) => {
    cue("card");
    cards.forEach((card, i) => fly(card, seatSpot(seat), discard, time * 0.7, i * time * 0.07));
  }],
  noped: [1000, ({ seat }, time) => {
    move("nope", seatSpot(seat), discard, time, "nope");
    shout(_("NOPE!"), "pink", time);
  }],
  cancelled: [500, say(_("Drat!"))],
  fizzled: [700, say(_("Nothing?"))],
  attacked: [900, ({ target, turns }, time) => {
    cue("attack");
    shout(_("%(turns)s turns!", { turns }), "sun", time);
    shake(seatSpot(target), time / 2);
  }],
  skipped: [500, say(_("Not me!"))],
  reversed: [800, (_event, time) => shout(_("U-turn!"), "sky", time)],
  shuffled: [700, (_event, time) => shake(pile, time)],
  recycled: [700, (_event, time) => move(null, discard, pile, time)],
  peeked: [1500, (event, time) =>
    event.cards ? reveal(event.cards, time) : say(_("Hmm…"))(event, time)],
  asked: [600, say(_("Pretty please?"))],
  gave: [900, ({ seat, target, card }, time) => steal({ seat: target, target: seat, card }, time)],
  stole: [900, steal],
  demanded: [1000, (event, time) => (event.hit ? steal : say(_("Missed!")))(event, time)],
  reclaimed: [900, ({ seat, card }, time) => move(card, discard, seatSpot(seat), time)],
  timed_out: [600, say(_("Zzz"))],
};

export const lengthOf = (event) => SCENES[event.type]?.[0] ?? 0;
export const act = (event, time) => SCENES[event.type][1](event, time);

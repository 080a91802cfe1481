// The buttons and keys that answer the table's question.

import { $, $$ } from "../dom.js";
import { cardName } from "../pieces.js";
import { _ } from "../words.js";
import { chosenDepth, showBurial } from "./burial.js";
import { complete, stopChoosing } from "./chooser.js";
import { showHand } from "./hand.js";
import { hint } from "./prompt.js";
import { Selection } from "./selection.js";
import { tastes } from "./tastes.js";

const KEYS = { d: "draw", n: "nope", p: "pass", x: "play" };
// A tap this soon was meant for the question that was there before, or is half of a double tap.
const TOO_SOON_MS = 350;
const buttons = Object.fromEntries($$("[data-move]").map((button) => [button.dataset.move, button]));

/** `send(prompt, move)` resolves to whether the move was made. */
export function controls(send) {
  const selection = new Selection();
  let match, settled, cooling;
  const ready = () => settled && !cooling;

  function coolOff() {
    clearTimeout(cooling);
    cooling = setTimeout(() => {
      cooling = null;
      draw();
    }, TOO_SOON_MS);
  }

  async function answer(move) {
    coolOff();
    if (!(await send(match.prompt, move))) return;
    if (move.cards || move.card || (move.type === "nope" && selection.count("nope"))) selection.clear();
    draw();
  }

  const plain = (type) => selection.offered(type) && (() => answer({ type }));

  /** For each button, what it would do now, if anything. */
  function actions() {
    const { play, cards } = selection;
    return {
      draw: plain("draw"),
      nope: plain("nope"),
      pass: plain("pass"),
      play: play && (() => complete(play, match, answer)),
      give: selection.offered("give") && cards.length === 1 && (() => answer({ type: "give", card: cards[0] })),
      bury: selection.offered("bury") && (() => answer({ type: "bury", position: chosenDepth() })),
    };
  }

  function press(type) {
    if (ready() && actions()[type]) actions()[type]();
  }

  function onTap(card) {
    selection.tap(card);
    draw();
  }

  function draw() {
    const { you, table } = match;
    const hadFocus = document.activeElement;
    const asked = you.options.length > 0;
    const phase = asked ? table.phase : "turn";
    const possible = actions();
    for (const [type, button] of Object.entries(buttons)) {
      button.hidden = button.dataset.phase !== phase;
      button.ariaDisabled = !(ready() && possible[type]);
    }
    const [first, second] = selection.cards;
    const combos = { 2: _("Play the pair"), 3: _("Play the triple"), 5: _("Play the five") };
    $("span", buttons.play).textContent = !selection.play ? _("Play")
      : combos[selection.cards.length] ?? _("Play %(card)s", { card: cardName(first) });
    $("span", buttons.give).textContent = first && !second ? _("Give %(card)s", { card: cardName(first) }) : _("Pick a card");
    $("#five").hidden = !selection.fiveOption;
    $("#five").ariaPressed = selection.five;
    $("#draw-pile").ariaDisabled = buttons.draw.ariaDisabled;
    const words = hint(selection, match);
    if ($("#hint").textContent !== words) $("#hint").textContent = words;
    showBurial(selection.offered("bury"));
    $("#hand").hidden = phase === "bury";
    showHand(you.hand, selection, { asked, onTap });
    // When the focused control goes, the keyboard starts again from the question.
    if (!hadFocus.checkVisibility()) $("#prompt").focus({ preventScroll: true });
  }

  for (const [type, button] of Object.entries(buttons)) button.onclick = () => press(type);
  $("#draw-pile").onclick = () => press("draw");
  $("#five").onclick = () => {
    selection.toggleFive();
    draw();
  };
  addEventListener("keydown", (event) => {
    const { target, key, repeat, ctrlKey, metaKey, altKey } = event;
    // A held Enter would go on pressing Draw.
    if (repeat && key === "Enter") event.preventDefault();
    if (repeat || ctrlKey || metaKey || altKey || target.closest("dialog, [popover], input")) return;
    if (tastes.shortcuts) press(KEYS[key.toLowerCase()]);
  });

  /** `isReady` is false while a move is on its way, or the table has moved past this document. */
  return function show(shown, isReady) {
    if (shown.prompt !== match?.prompt) stopChoosing();
    // When two players reach for Nope together, the slower tap must not undo the quicker one.
    if (match?.table.phase === "window" && shown.prompt !== match.prompt) coolOff();
    [match, settled] = [shown, isReady];
    selection.update(match.you);
    draw();
  };
}

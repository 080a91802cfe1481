// The table's special effects: flying cards, shouts, reveals and sparks.

import { $, el } from "../dom.js";
import { face } from "../pieces.js";

const stage = $("#stage");
const still = matchMedia("(prefers-reduced-motion: reduce)");

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

const at = ([x, y]) => `calc(${x}px - 50%) calc(${y}px - 50%)`;

/** Put `actor` on `spot` for a while. With reduced motion it only stands there. */
function perform(actor, spot, frames, duration, options) {
  actor.style.translate = at(centre(spot));
  stage.append(actor);
  if (!still.matches) actor.animate(frames, { duration, fill: "both", ...options });
  setTimeout(() => actor.remove(), duration + (options?.delay ?? 0));
}

export function fly(card, from, to, duration, delay = 0) {
  if (still.matches) return;
  const scale = (spot) => (spot.matches(".seat") ? 0.4 : 1);
  const frames = [
    { translate: at(centre(from)), scale: scale(from), rotate: "-14deg", opacity: 0 },
    { opacity: 1, offset: 0.08 },
    { scale: 1.15, offset: 0.5 },
    { translate: at(centre(to)), scale: scale(to), rotate: "4deg", opacity: 1 },
  ];
  perform(face(card), from, frames, duration, { delay, easing: "ease-in-out" });
}

const POP = [
  { scale: 0.2, opacity: 0, easing: "ease-out" },
  { scale: 1.12, opacity: 1, offset: 0.14 },
  { scale: 1, offset: 0.22 },
  { scale: 1, opacity: 1, offset: 0.9 },
  { scale: 0.85, opacity: 0 },
];

export function shout(words, tint, duration) {
  perform(el("div", { class: `shout ${tint}` }, el("b", {}, words)), $("#piles"), POP, duration);
}

export function reveal(cards, duration) {
  perform(el("div", { class: "reveal" }, cards.map(face)), $("#piles"), POP, duration);
}

export function bubble(words, seat, duration) {
  perform(el("div", { class: "bubble" }, words), seat, POP, duration);
}

export function sparks(spot, tints, duration) {
  if (still.matches) return;
  const [x, y] = centre(spot);
  for (let count = 0; count < 36; count++) {
    const [angle, reach] = [Math.random() * 2 * Math.PI, 60 + Math.random() * 170];
    const end = at([x + Math.cos(angle) * reach, y + Math.sin(angle) * reach + 30]);
    const frames = [{ opacity: 1, offset: 0.7 }, { translate: end, rotate: "2turn", opacity: 0 }];
    const spark = el("i", { class: `spark ${tints[count % tints.length]}` });
    perform(spark, spot, frames, duration, { easing: "ease-out" });
  }
}

export function shake(element, duration) {
  if (still.matches) return;
  const steps = [0, -8, 7, -6, 5, -3, 2, 0];
  element.animate(steps.map((by) => ({ translate: `${by}px 0`, rotate: `${by / 8}deg` })), duration);
}

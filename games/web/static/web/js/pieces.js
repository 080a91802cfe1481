// Cards, icons and portraits. The first two are cloned from what templates/web/pieces.html drew.

import { $, el } from "./dom.js";

const box = $("#pieces").content;
const piece = (name) => $(`[data-piece="${name}"]`, box);

export const icon = (name) => piece(name).firstElementChild.cloneNode(true);

/** A card's face, or the back of a card that is not known. */
export const face = (card) => (card ? icon(card) : el("span", { class: "card back" }));

export const cardName = (card) => piece(card).textContent.trim();
export const cardText = (card) => piece(card).dataset.text;
export const whyNotAlone = (card) => piece(card).dataset.alone;

export const portrait = (seat) => el("span", { class: "portrait", "data-portrait": seat });

const order = [...box.children].map((each) => each.dataset.piece);

/** [card, count] for each kind in `cards`, in the order that the rules page lists them. */
export const byKind = (cards) =>
  order.map((kind) => [kind, cards.filter((card) => card === kind).length]).filter(([, n]) => n);

const list = new Intl.ListFormat(document.documentElement.lang);
export const listed = (names) => list.format(names);

// Choosing how deep a bomb goes back into the draw pile.

import { $, $$, el } from "../dom.js";
import { depth } from "./piles.js";

const panel = $("#burial");
const slider = $("input", panel);

export const chosenDepth = () => slider.valueAsNumber;

export function showBurial(option) {
  if (option && panel.hidden) slider.value = 0;
  panel.hidden = !option;
  if (option) {
    slider.max = option.choose.position.at(-1);
    draw();
  }
}

function draw() {
  $("output", panel).textContent = slider.ariaValueText = depth(chosenDepth());
  const edges = Array.from({ length: Number(slider.max) + 1 }, (_card, position) =>
    el("i", { class: position === chosenDepth() && "bomb" }));
  $(".edges", panel).replaceChildren(...edges);
}

const DEPTHS = {
  top: () => 0,
  higher: () => chosenDepth() - 1,
  anywhere: () => Math.floor(Math.random() * (Number(slider.max) + 1)),
  deeper: () => chosenDepth() + 1,
  bottom: () => slider.max,
};

slider.oninput = draw;
for (const button of $$("[data-depth]", panel)) {
  button.onclick = () => {
    slider.value = DEPTHS[button.dataset.depth]();
    draw();
  };
}

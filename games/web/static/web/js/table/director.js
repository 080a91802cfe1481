// Plays updates one event at a time, so that bots can be followed, but never at the cost of a clock.

import { millisecondsTo } from "./clock.js";
import { act, lengthOf } from "./scenes.js";
import { tastes } from "./tastes.js";

// The share of the time left on a player's clock that catching up may use.
const SHARE_OF_CLOCK = 0.15;
const LONGEST_BACKLOG_MS = 20_000;
const SHORTEST_SCENE_MS = 80;

/** `tell(event)` is called as each event begins, and `show(match)` after an update's last. */
export function director({ tell, show }) {
  const queue = [];
  let newest, wake;
  let until = Infinity;
  let playing = false;

  function timeFor(event) {
    if (document.hidden || !lengthOf(event)) return 0;
    const backlog = queue.reduce((sum, step) => sum + lengthOf(step), lengthOf(event));
    const allowed = Math.min(LONGEST_BACKLOG_MS, until - performance.now());
    return lengthOf(event) * Math.min(Number(tastes.pace), allowed / backlog);
  }

  async function play() {
    playing = true;
    try {
      for (let step; (step = queue.shift()); ) {
        if (step.match) {
          show(step.match);
          continue;
        }
        tell(step);
        const time = timeFor(step);
        if (time < SHORTEST_SCENE_MS) continue;
        act(step, time);
        await new Promise((resolve) => setTimeout((wake = resolve), time));
      }
    } finally {
      playing = false;
    }
  }

  return function enqueue(match, events, mayAnswer) {
    const { deadline, phase, waiting_on } = match.table;
    if (match.prompt !== newest?.prompt) {
      // A Nope that no one waits for must be played before the others have passed.
      const unasked = phase === "window" && !waiting_on.includes(match.you?.seat);
      const spare = unasked ? 500 : deadline ? millisecondsTo(deadline) * SHARE_OF_CLOCK : Infinity;
      until = mayAnswer ? performance.now() + spare : Infinity;
      if (mayAnswer && spare < 1500) wake?.();
    }
    newest = match;
    queue.push(...events, { match });
    if (!playing) play();
  };
}

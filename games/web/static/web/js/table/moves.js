// Sending moves. Each names its prompt, so the server makes it once however often it is sent.

import { api } from "../api.js";
import { toast } from "../dom.js";
import { _ } from "../words.js";

const TRIES = 6;

/** The match after the move, or null if it was not made. The player is told why. */
export async function sendMove(id, prompt, move) {
  for (let tries = 1; ; tries++) {
    try {
      return await api("POST", `matches/${id}/moves`, { prompt, move });
    } catch (problem) {
      if (problem.passing && tries < TRIES) {
        await new Promise((resolve) => setTimeout(resolve, 600 * tries));
        continue;
      }
      if (problem.code !== "stale_prompt") toast(problem.message, "error");
      // A pass that came late changed nothing that the player wanted.
      else if (move.type !== "pass") toast(_("The table moved on first. Nothing was played."), "warning");
      return null;
    }
  }
}

// A match's stream. What it hears is also dispatched on `document`, for the chat.

import { $ } from "./dom.js";
import { follow } from "./stream.js";

// A stream that comes straight back is not worth an alert.
const GRACE_MS = 1200;

export const dispatch = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/**
 * Calls `changed(match, events, missed)`, where `missed` marks the first message after a gap.
 * Returns a function that reconnects now.
 */
export function followMatch({ id, version, pace }, { changed, refused }) {
  let missed, alarm;
  return follow(`matches/${id}/stream`, {
    state(open) {
      missed = true;
      if (!open) return void (alarm ??= setTimeout(() => ($("#offline").hidden = false), GRACE_MS));
      alarm = clearTimeout(alarm);
      $("#offline").hidden = true;
      dispatch("connected");
    },
    message({ match, events }) {
      ({ version } = match);
      changed(match, events, missed);
      missed = false;
      dispatch("match", match);
    },
    chat: (message) => dispatch("chat", message),
    refused,
  }, { lastId: () => version, whileHidden: pace === "live" });
}

// The countdown, by the server's time: a phone's own clock may be minutes out.

import { $ } from "../dom.js";
import { _ } from "../words.js";

const readout = $("#clock");
const fuse = $("#fuse");
let lead = 0;
let running = null;

/** `now` is the server's time in a document that has just arrived. */
export function setServerTime(now) {
  lead = Date.parse(now) - performance.now();
}

export const millisecondsTo = (deadline) => Date.parse(deadline) - lead - performance.now();

/** Count down to `deadline` out of `allowance` seconds, or show no clock if there is none. */
export function countDown(deadline, allowance) {
  running = deadline && { deadline, allowance };
  readout.hidden = fuse.hidden = !running;
  tick();
}

function tick() {
  if (!running) return;
  const left = Math.max(0, millisecondsTo(running.deadline) / 1000);
  const text = inWords(Math.ceil(left));
  if (readout.textContent !== text) readout.textContent = text;
  readout.classList.toggle("urgent", left < 10);
  fuse.style.setProperty("--left", Math.min(1, left / running.allowance));
}

function inWords(total) {
  const [days, hours] = [Math.floor(total / 86400), Math.floor(total / 3600) % 24];
  const [minutes, seconds] = [Math.floor(total / 60) % 60, total % 60];
  if (days) return _("%(days)sd %(hours)sh", { days, hours });
  if (hours) return _("%(hours)sh %(minutes)sm", { hours, minutes });
  return `${minutes}:${String(seconds).padStart(2, "0")}`;
}

setInterval(tick, 200);

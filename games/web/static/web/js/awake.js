// Keeping the screen on during live play.

let wanted = false;
let lock;

/** Browsers offer this only over HTTPS, refuse it on a low battery, and drop it when hidden. */
export function keepAwake(want) {
  if (want === wanted) return;
  wanted = want;
  if (want) takeLock();
  else lock?.then((held) => held?.release());
}

function takeLock() {
  if (wanted && !document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", takeLock);

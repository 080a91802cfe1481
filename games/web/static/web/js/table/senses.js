// Sound and vibration. Sounds are made on the spot, so there is nothing to fetch.

import { tastes } from "./tastes.js";

// Each note is [start, seconds, from Hz, to Hz, wave].
const CUES = {
  card: { notes: [[0, 0.07, 520, 240, "triangle"]] },
  turn: { notes: [[0, 0.1, 660, 660], [0.11, 0.18, 880, 880]], buzz: [60] },
  window: { notes: [[0, 0.08, 990, 990], [0.13, 0.08, 990, 990]], buzz: [70, 50, 70] },
  nope: { notes: [[0, 0.12, 220, 200, "square"], [0.14, 0.22, 165, 140, "square"]], buzz: [90] },
  steal: { notes: [[0, 0.22, 300, 1100]] },
  attack: { notes: [[0, 0.25, 900, 180, "sawtooth"]] },
  bomb: { notes: [[0, 0.18, 520, 880, "sawtooth"], [0.18, 0.4, 880, 420, "sawtooth"]], buzz: [150] },
  defuse: { notes: [[0, 0.1, 523, 523], [0.1, 0.1, 659, 659], [0.2, 0.25, 784, 784]] },
  boom: { notes: [[0, 0.8, 140, 25, "sawtooth"], [0, 0.6, 93, 30, "square"]], buzz: [400] },
  win: { notes: [523, 659, 784, 1047].map((pitch, i) => [i * 0.12, 0.3, pitch, pitch, "triangle"]) },
};

let audio;

export function cue(name) {
  // Browsers refuse both, and log an error, until the player has touched the page.
  if (!navigator.userActivation?.hasBeenActive) return;
  const { notes, buzz } = CUES[name];
  if (tastes.vibration && buzz) navigator.vibrate?.(buzz);
  if (tastes.sound) notes.forEach(sound);
}

function sound([delay, seconds, from, to, type = "sine"]) {
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio);
  tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  volume.gain.setValueAtTime(0.14, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

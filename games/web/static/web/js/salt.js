// This browser's share of the shuffle, and its note of what the server had promised by then.

import { recall, remember } from "./memory.js";

const MOST_NOTES = 300;

const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const noted = (id) => recall("salts", []).find((note) => note.id === id);

function keep(note) {
  const others = recall("salts", []).filter(({ id }) => id !== note.id);
  remember("salts", [note, ...others].slice(0, MOST_NOTES));
}

/**
 * Calls `send({ salt })`, which resolves to the match. A retry sends the same salt. The note says
 * `taken` only once the server has owned to the salt: the deal may come first, through no one's fault.
 */
export async function withSalt(id, commitment, send) {
  const note = noted(id) ?? { id, commitment, salt: randomText() };
  keep(note);
  const { you } = await send({ salt: note.salt });
  keep({ ...note, taken: you.salt === note.salt });
}

// This browser's share of the shuffle, and its note of what the server had promised by then.

import { recall, remember } from "./memory.js";

const MOST_NOTES = 300;

const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const noted = (id) => recall("salts", []).find((note) => note.id === id);

const otherNotes = (id) => recall("salts", []).filter((note) => note.id !== id);

/** The same salt again for the same match, so that a retry cannot make the note untrue. */
export function newSalt(id, commitment) {
  const note = noted(id) ?? { id, commitment, salt: randomText() };
  remember("salts", [note, ...otherNotes(id)].slice(0, MOST_NOTES));
  return note.salt;
}

/** For a salt that the server did not take, which the fairness check would miss in the record. */
export const forgetSalt = (id) => remember("salts", otherNotes(id));

// The ways to a seat. Each notes the server's commitment, adds a salt and goes to the match.

import { api } from "./api.js";
import { leaveFor } from "./dom.js";
import { forgetSalt, newSalt } from "./salt.js";

export async function addSalt({ id, status, commitment, you }) {
  if (status !== "lobby" || you.salt) return;
  // The deal may come first. That must not keep the player from the table.
  await api("PUT", `matches/${id}/salt`, { salt: newSalt(id, commitment) }).catch(() => forgetSalt(id));
}

export async function host({ bots, ...settings }) {
  const match = await api("POST", "matches", settings);
  await addSalt(match);
  // The bots sit down last, since a full table is dealt at once.
  if (bots) await api("PATCH", `matches/${match.id}`, { bots });
  await leaveFor(`/m/${match.id}`);
}

export async function join({ id, code, commitment }) {
  await api("POST", `rooms/${code}/join`, { salt: newSalt(id, commitment) });
  await leaveFor(`/m/${id}`);
}

export async function accept({ id, match, commitment }) {
  await api("POST", `invitations/${id}/accept`, { salt: newSalt(match, commitment) });
  await leaveFor(`/m/${match}`);
}

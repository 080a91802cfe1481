// The ways to a seat. Each notes the server's commitment, adds a salt and goes to the match.

import { api } from "./api.js";
import { leaveFor } from "./dom.js";
import { withSalt } from "./salt.js";

export async function addSalt({ id, status, commitment, you }) {
  if (status !== "lobby" || you.salt) return;
  // The deal may come first. That must not keep the player from the table.
  await withSalt(id, commitment, (body) => api("PUT", `matches/${id}/salt`, body)).catch(() => null);
}

export async function host({ bots, ...settings }) {
  const match = await api("POST", "matches", settings);
  await addSalt(match);
  // The bots sit down last, since a full table is dealt at once.
  if (bots) await api("PATCH", `matches/${match.id}`, { bots });
  await leaveFor(`/m/${match.id}`);
}

export async function join({ id, code, commitment }) {
  await withSalt(id, commitment, (body) => api("POST", `rooms/${code}/join`, body));
  await leaveFor(`/m/${id}`);
}

export async function accept({ id, match, commitment }) {
  await withSalt(match, commitment, (body) => api("POST", `invitations/${id}/accept`, body));
  await leaveFor(`/m/${match}`);
}

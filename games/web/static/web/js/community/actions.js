// What one can do about another player: see their profile, mute, block and report them.

import { api } from "../api.js";
import { el, oneAtATime, toast } from "../dom.js";
import { _ } from "../words.js";

const KINDS = {
  mutes: {
    labels: [_("Mute"), _("Unmute")],
    done: (name) => _("You will not see what %(name)s says.", { name }),
  },
  blocks: {
    labels: [_("Block"), _("Unblock")],
    done: (name) => _("You will not be seated with %(name)s again, or see what they say.", { name }),
  },
};

async function isListed(kind, player) {
  for (let next = `me/${kind}?limit=200`; next; ) {
    const page = await api("GET", next);
    if (page.results.some((each) => each.player.id === player)) return true;
    next = page.next;
  }
  return false;
}

async function toggle(kind, { player, name }) {
  const { labels, done } = KINDS[kind];
  let on = await isListed(kind, player);
  const onclick = oneAtATime(async () => {
    await (on ? api("DELETE", `me/${kind}/${player}`) : api("POST", `me/${kind}`, { player }));
    on = !on;
    button.textContent = labels[+on];
    if (on) toast(done(name), "success");
    document.dispatchEvent(new Event("silenced"));
  });
  const button = el("button", { class: "button small", onclick }, labels[+on]);
  return button;
}

export const profileLink = ({ player }) =>
  el("a", { class: "button small", href: `/players/${player}` }, _("Profile"));

/** `about` has `player` and `name`, and `subject` is the query that the report page takes. */
export async function safetyButtons(about, subject) {
  const href = `/report?${new URLSearchParams(subject)}`;
  return [
    ...(await Promise.all([toggle("mutes", about), toggle("blocks", about)])),
    el("a", { class: "button small danger", href }, _("Report")),
  ];
}

// The checks that need no trust in the server: the seed's hash, and what this browser saw and sent.

import { $, el, given } from "./dom.js";
import { icon } from "./pieces.js";
import { noted } from "./salt.js";
import { sha256 } from "./sha256.js";
import { _ } from "./words.js";

const { id, seed, commitment, salts, seated } = given("revealed");
const before = noted(id);
const hash = sha256(seed.match(/../g).map((pair) => parseInt(pair, 16)));

const say = (tint, mark, text) => $("#checks").append(el("li", { class: tint }, icon(mark), text));
const check = (holds, good, bad) => (holds ? say("mint", "check", good) : say("hot", "x", bad));

check(
  hash === commitment,
  _("Your browser hashed the seed, and got the commitment."),
  _("The seed's hash is not the commitment."),
);
if (before) {
  check(
    before.commitment === hash,
    _("That is the commitment which this browser saw before the deal."),
    _("This browser saw a different commitment before the deal."),
  );
  if (salts.includes(before.salt)) say("mint", "check", _("Your own salt went into the shuffle."));
  else if (before.taken && seated) say("hot", "x", _("The server took this browser's salt, but it is not in the record."));
  else say("sky", "minus", _("The cards were dealt without this browser's salt: it came too late, or you had no seat."));
} else {
  say("sky", "minus", _("This browser added no salt to this match, so it has no notes to compare."));
}

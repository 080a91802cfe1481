"""Room codes: easy to read aloud and to type, and hard to guess."""

import secrets
import unicodedata
from typing import cast
from uuid import UUID

from accounts.connections import run
from accounts.limits import MINUTE, SharedLimit
from accounts.refusals import NOT_FOUND
from games.matches import sql

# Without 0 O, 1 I L, 5 S, 8 B, U and Z, which pass for each other or for V and 2.
ALPHABET = "234679ACDEFGHJKMNPQRTVWXY"
LENGTH = 6

# Only misses count, so a party behind one router never meets it.
WRONG_CODES = SharedLimit("wrong room codes", 60, 10 * MINUTE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def match_with(typed: str, address: str) -> UUID:
    WRONG_CODES.check(address)
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    for (found,) in run(sql.WITH_CODE, [code]):
        return cast(UUID, found)
    WRONG_CODES.spend(address)
    raise NOT_FOUND("No room has this code.")

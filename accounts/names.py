"""Players' names: any script, with apostrophes and emoji, but nothing that hides or misleads."""

import unicodedata

from accounts.refusals import invalid

MAX_NAME = 40

# Overrides and isolates would reorder the text around a name.
BIDI_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
# Letters and symbols by category that print as nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# Marks that only choose between the looks of the character before them.
_HINTS = frozenset(map(chr, (0x034F, *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))))


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME:
        raise invalid("name", f"A name has at most {MAX_NAME} characters.")
    if any(unicodedata.category(each) in ("Cc", "Cs") or each in BIDI_CONTROLS for each in name):
        raise invalid("name", "A name cannot hold control characters.")
    if not is_visible(name):
        raise invalid("name", "A name needs at least one visible character.")
    return name


def is_visible(text: str) -> bool:
    return any(unicodedata.category(each)[0] in "LNPS" and each not in _BLANKS for each in text)


def name_key(name: str) -> str:
    """The same for every way of typing one name."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")
    seen = "".join(each for each in folded if not _is_unseen(each))
    # Folding can leave a letter and its accents apart.
    return " ".join(unicodedata.normalize("NFKC", seen).split())


def _is_unseen(character: str) -> bool:
    """A pasted name often holds one, and an impostor's would differ by nothing else."""
    return unicodedata.category(character) == "Cf" or character in _BLANKS or character in _HINTS

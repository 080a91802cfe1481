"""What people type into reports, appeals and rulings, and what they are told when it is wrong."""

from accounts.names import BIDI_CONTROLS
from accounts.refusals import Refusal, invalid

MAX_TEXT = 2000


def tidy(typed: str, field: str, required: bool = True) -> str:
    # A browser counts a line break as one character, and then sends two.
    lines = "\n".join(typed.splitlines())
    text = "".join(each for each in lines if each not in BIDI_CONTROLS).strip()
    if len(text) > MAX_TEXT:
        raise invalid(field, f"Write at most {MAX_TEXT:,} characters.")
    if required and not text:
        raise invalid(field, "This cannot be left empty.")
    return text


def explain(refusal: Refusal) -> str:
    """Without the API's name for the field."""
    problems = refusal.extra.get("errors", [{"detail": refusal.detail.removeprefix("body: ")}])
    return str(problems[0]["detail"])

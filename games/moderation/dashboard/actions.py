"""The form under every screen: what can be done there, for how long, and why."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import Any

from django import forms

from accounts.models import Player
from accounts.refusals import invalid
from games.moderation import rulings
from games.moderation.measures import MEASURES
from games.moderation.models import Kind
from games.moderation.subjects import Subject

LENGTHS = {1: "1 hour", 24: "1 day", 72: "3 days", 168: "1 week", 720: "30 days"}


@dataclass(frozen=True)
class Decision:
    moderator: Player
    reason: str
    lasts: timedelta | None
    messages: list[int]
    player: Player | None


@dataclass(frozen=True)
class Action:
    name: str
    label: str
    run: Callable[[Decision], object]
    # The other field that it reads: `lasts`, `messages` or `player`.
    asks: str = ""


def plain(name: str, label: str, ruling: Callable[[Player, Any, str], None], about: Any) -> Action:
    return Action(name, label, lambda decision: ruling(decision.moderator, about, decision.reason))


def sanctions(subject: Subject, kinds: Iterable[Kind]) -> list[Action]:
    return [
        Action(kind, MEASURES[kind].verb, partial(_impose, subject, kind), _asks(subject, kind))
        for kind in kinds
    ]


def _asks(subject: Subject, kind: Kind) -> str:
    if kind == Kind.UNSEAT and subject.player is None:
        return "player"
    return "messages" if kind == Kind.HIDE else "lasts" if MEASURES[kind].timed else ""


def _impose(subject: Subject, kind: Kind, decision: Decision) -> None:
    if _asks(subject, kind) == "player":
        if decision.player is None:
            raise invalid("player", "Choose whose seat it is.")
        subject = replace(subject, player=decision.player)
    if kind == Kind.HIDE:
        rulings.hide(decision.moderator, subject, decision.messages, decision.reason)
    else:
        rulings.impose(decision.moderator, subject, kind, decision.reason, decision.lasts)


class RulingForm(forms.Form):
    action = forms.ChoiceField(
        error_messages={
            "required": "Choose an action.",
            "invalid_choice": "That action does not apply here, or no longer does.",
        }
    )
    reason = forms.CharField(error_messages={"required": "Give a reason."})
    lasts = forms.TypedChoiceField(
        choices=LENGTHS, coerce=int, initial=24, empty_value=None, required=False
    )
    messages = forms.TypedMultipleChoiceField(coerce=int, required=False)
    player = forms.ModelChoiceField(Player.objects.all(), required=False)

    def __init__(self, data: Any, actions: list[Action], chat: Iterable[dict[str, Any]]) -> None:
        super().__init__(data)
        self.actions = {action.name: action for action in actions}
        self.fields["action"].choices = [(each.name, each.label) for each in actions]  # type: ignore[attr-defined]
        self.fields["messages"].choices = [(line["id"], "") for line in chat]  # type: ignore[attr-defined]

    def carry_out(self, moderator: Player) -> Action:
        chosen = self.cleaned_data
        action, hours = self.actions[chosen["action"]], chosen["lasts"]
        lasts = hours and timedelta(hours=hours)
        action.run(
            Decision(moderator, chosen["reason"], lasts, chosen["messages"], chosen["player"])
        )
        return action

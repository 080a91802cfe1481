"""A match in a line, for lists: `{% load listing %}`."""

from django import template
from django.contrib.humanize.templatetags.humanize import naturalday
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from games.matches.documents import Document

register = template.Library()


@register.filter
def rivals(match: Document) -> list[Document]:
    mine = match["you"] and match["you"]["seat"]
    return [seat for seat in match["seats"] if seat["seat"] != mine]


@register.filter
def awaits_you(match: Document) -> bool:
    you, table = match["you"], match["table"]
    if not (you and table) or match["paused_by"]:
        return False
    return you["seat"] in table["waiting_on"] and not match["seats"][you["seat"]]["stand_in"]


@register.filter
def standing(match: Document) -> str:
    if match["status"] == "lobby":
        counts = {"taken": len(match["seats"]), "seats": match["capacity"]}
        return _("%(taken)s of %(seats)s seats taken") % counts
    if match["ended_at"]:
        return f"{_result(match)} · {naturalday(match['ended_at'], 'j M Y')}"
    if match["paused_by"]:
        return _("Paused")
    table = match["table"]
    if not awaits_you(match):
        names = ", ".join(match["seats"][seat]["name"] for seat in table["waiting_on"])
        return _("Waiting for %(names)s") % {"names": names}
    if table["deadline"] and match["pace"] != "live":
        return _("Your move, %(time)s left") % {"time": timeuntil(table["deadline"], depth=1)}
    return _("Your move")


def _result(match: Document) -> str:
    if match["status"] == "cancelled":
        return _("Cancelled")
    place = match["seats"][match["you"]["seat"]]["place"]
    counts = {"place": place, "seats": len(match["seats"])}
    return _("You won") if place == 1 else _("Place %(place)s of %(seats)s") % counts

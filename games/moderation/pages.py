"""The pages on which players report, read their sanctions and appeal."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.refusals import Refusal
from games.moderation import appeals, documents, notices, reports
from games.moderation.models import Reason
from games.moderation.wording import MAX_TEXT, explain

_SHOWN = 50


class TargetForm(forms.Form):
    match = forms.UUIDField(required=False)
    seat = forms.IntegerField(required=False, min_value=0)
    message = forms.IntegerField(required=False, min_value=0)
    player = forms.UUIDField(required=False)


class TextForm(forms.Form):
    text = forms.CharField(required=False)


class ReportForm(TextForm):
    reason = forms.ChoiceField(choices=Reason, widget=forms.RadioSelect)


def _player(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def _problem(request: HttpRequest, detail: str, status: int) -> HttpResponse:
    return render(request, "web/problem.html", {"detail": detail}, status=status)


@never_cache
@login_required
def report(request: HttpRequest) -> HttpResponse:
    player, whom = _player(request), TargetForm(request.GET)
    if player.is_suspended:
        return redirect("sanctions")
    if not whom.is_valid():
        return _problem(request, _("This link does not say whom to report."), 400)
    try:
        target = reports.find_target(player.id, **whom.cleaned_data)
    except Refusal as refusal:
        return _problem(request, explain(refusal), refusal.code.status)
    form = ReportForm(request.POST if request.method == "POST" else None)
    back = f"/m/{target.match_id}" if target.match_id else "/sanctions"
    if form.is_valid():
        try:
            reports.file_report(player.id, target, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, explain(refusal))
        else:
            messages.success(request, _("Thank you. You will hear what the moderators decide."))
            return redirect(back)
    context = {"form": form, "target": target, "back": back, "max_text": MAX_TEXT}
    return render(request, "moderation/report.html", context)


@never_cache
@login_required
def sanctions(request: HttpRequest, draft: tuple[UUID, str] | None = None) -> HttpResponse:
    player = _player(request)
    if player.unread_ruling:
        player.unread_ruling = False
        player.save(update_fields=["unread_ruling"])
    given = [
        {
            "sanction": each,
            "headline": notices.headline(each),
            "appeal": appeals.own_appeal(each),
            "can_appeal": appeals.can_appeal(each),
            "draft": draft[1] if draft and draft[0] == each.id else "",
        }
        for each in appeals.sanctions_on(player.id).order_by("-pk")[:_SHOWN]
    ]
    made = [
        {"report": each, "outcome": notices.outcome_in_words(each.case)}
        for each in documents.reports_by(player.id).order_by("-pk")[:_SHOWN]
    ]
    context = {"sanctions": given, "reports": made, "max_text": MAX_TEXT}
    with timezone.override(player.time_zone or None):
        return render(request, "moderation/sanctions.html", context)


@require_POST
@login_required(redirect_field_name=None)
def appeal(request: HttpRequest, id: UUID) -> HttpResponse:
    form = TextForm(request.POST)
    text = form.cleaned_data["text"] if form.is_valid() else ""
    try:
        appeals.appeal(_player(request).id, id, text)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return sanctions(request, draft=(id, text))
    messages.success(request, _("Your appeal is with the moderators."))
    return redirect("sanctions")

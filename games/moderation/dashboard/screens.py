"""What the pages have in common: a list that only reads, and a screen with actions for each row."""

from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.contrib.admin import ShowFacets
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from unfold.admin import ModelAdmin
from unfold.paginator import InfinitePaginator

from accounts.models import Player
from accounts.refusals import FORBIDDEN, Refusal
from games.moderation import rights, wording
from games.moderation.dashboard.actions import Action, RulingForm
from games.moderation.subjects import Subject


def staff(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


class Listing(ModelAdmin):  # type: ignore[misc]
    actions = None
    ordering = ["-pk"]
    # Counting or sorting would read the whole table.
    paginator = InfinitePaginator
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    sortable_by = ()
    list_per_page = 30
    list_filter: list[Any] = []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """Django would let `?seed__startswith=` spell a secret out, letter by letter."""
        filters = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup.removesuffix("__exact") in filters

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(self.admin_site.has_permission(request))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@dataclass
class Screen:
    template: str
    subject: Subject
    actions: list[Action]
    context: dict[str, Any] = field(default_factory=dict)


class WithScreens(Listing):
    def screen(self, moderator: Player, row: Any) -> Screen:
        raise NotImplementedError

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        moderator, posted = staff(request), request.POST if request.method == "POST" else None
        screen = self.screen(moderator, row)
        objection = rights.objection(moderator, screen.subject)
        if objection and posted is not None:
            raise PermissionDenied(objection)
        form, status = RulingForm(posted, screen.actions, screen.context.get("chat", [])), 200
        if form.is_valid():
            try:
                action = form.carry_out(moderator)
            except Refusal as refusal:
                form.add_error(None, wording.explain(refusal))
                status = 403 if refusal.code == FORBIDDEN else status
            else:
                messages.success(request, f"Done: {action.label.lower()}.")
                return redirect(request.path)
        context = self.admin_site.each_context(request)
        context |= {"opts": self.opts, "original": row, "title": str(row)} | screen.context
        context |= {"form": form, "objection": objection, "max_text": wording.MAX_TEXT}
        return TemplateResponse(request, screen.template, context, status=status)

"""The operator's switches and texts: the only page with a model form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import SitePolicy
from games.moderation import audit
from games.moderation.dashboard.screens import Listing, staff


class Policy(Listing):
    fieldsets = [
        ("Who may play", {"fields": ["signups_open", "guests_in_public"]}),
        (
            "Pages",
            {
                "fields": ["conduct", "privacy", "contact"],
                "description": "Plain text. Links work, and a blank page shows the built-in text.",
            },
        ),
    ]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and staff(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_sitepolicy_change", SitePolicy.current().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SitePolicy.current()

    def save_model(self, request: HttpRequest, policy: SitePolicy, form: Any, change: bool) -> None:
        policy.save()
        if changes := [f"{name}: {form.cleaned_data[name]}" for name in form.changed_data]:
            audit.record(staff(request), "policy", detail="\n".join(changes))

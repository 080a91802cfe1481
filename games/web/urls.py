from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from games.web import aftermath, listings, reading, tables, visits

_catalog = cache_control(max_age=3600)(JavaScriptCatalog.as_view(packages=["games.web"]))
_worker = TemplateView.as_view(template_name="web/app/sw.js", content_type="text/javascript")

urlpatterns = [
    path("", listings.home, name="home"),
    path("matches", listings.mine, name="matches"),
    path("watch", listings.public, name="watch"),
    path("guest", visits.become_guest),
    path("join", tables.room, name="find-room"),
    path("r/<str:code>", tables.room, name="room"),
    path("m/<uuid:id>", tables.match, name="match"),
    path("m/<uuid:id>/replay", aftermath.replay, name="replay"),
    path("m/<uuid:id>/fairness", aftermath.fairness, name="fairness"),
    path("rules", reading.rules, name="rules"),
    path("rules/<slug:preset>", reading.rules, name="rules"),
    *(path(topic, reading.policy, {"topic": topic}) for topic in ("conduct", "privacy", "contact")),
    # A service worker controls only what lies beside or below its own address.
    path("sw.js", _worker, name="service-worker"),
    path("offline", TemplateView.as_view(template_name="web/app/offline.html"), name="offline"),
    path("", include("games.web.account.urls")),
    path("", include("games.web.community.urls")),
    path("translations.js", _catalog, name="translations"),
]

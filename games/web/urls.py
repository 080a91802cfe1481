from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

_catalog = cache_control(max_age=3600)(JavaScriptCatalog.as_view(packages=["games.web"]))

urlpatterns = [
    path("", include("games.web.account.urls")),
    path("translations.js", _catalog, name="translations"),
]

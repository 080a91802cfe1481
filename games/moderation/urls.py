from django.urls import path

from games.moderation import pages
from games.moderation.dashboard.site import site

urlpatterns = [
    path("report", pages.report, name="report"),
    path("sanctions", pages.sanctions, name="sanctions"),
    path("sanctions/<uuid:id>/appeal", pages.appeal, name="appeal"),
    path("admin/", site.urls),
]

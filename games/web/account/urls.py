from django.urls import path

from games.web.account import pages

urlpatterns = [
    path("export/<slug:secret>", pages.download_export, name="export-link"),
]

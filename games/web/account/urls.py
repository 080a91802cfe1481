from django.urls import path

from games.web.account import export, pages

urlpatterns = [
    *(
        path(section.path, pages.show, {"section": section}, name=f"settings-{section.name}")
        for section in pages.SECTIONS
    ),
    path("settings/sign-out", pages.sign_out, name="sign-out"),
    path("export/<slug:secret>", export.download, name="export-link"),
]

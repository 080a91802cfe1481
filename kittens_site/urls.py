from django.urls import include, path

urlpatterns = [
    path("", include("games.graphql.urls")),
    path("", include("games.rest.urls")),
    path("", include("kittens_site.health")),
    path("", include("games.web.urls")),
    path("", include("games.reminders.urls")),
    path("", include("games.moderation.urls")),
    path("", include("accounts.urls")),
]

from django.urls import include, path

from games.graphql import urls as graphql
from games.rest import urls as rest

urlpatterns = [
    # First, and not included: each level of nesting would cost every move a second search.
    *graphql.urlpatterns,
    *rest.urlpatterns,
    path("", include("kittens_site.health")),
    path("", include("games.web.urls")),
    path("", include("games.reminders.urls")),
    path("", include("games.moderation.urls")),
    path("", include("accounts.urls")),
]

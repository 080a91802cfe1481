from django.urls import path

from games.web.community import pages

urlpatterns = [
    path("quick", pages.quick, name="quick"),
    path("leaderboard", pages.leaderboard, name="leaderboard"),
    path("players", pages.find_player, name="find-player"),
    path("players/<uuid:id>", pages.profile, name="player"),
]

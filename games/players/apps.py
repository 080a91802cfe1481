from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "games.players"

    def ready(self) -> None:
        from accounts import guests
        from games.players.merge import merge_at_sign_in

        guests.signed_in.connect(merge_at_sign_in)

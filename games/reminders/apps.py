from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "games.reminders"

    def ready(self) -> None:
        from django.db.models.signals import post_save

        from accounts import guests
        from accounts.models import Player
        from games.reminders import outbox

        guests.address_confirmed.connect(outbox.catch_up)
        post_save.connect(outbox.follow_new_sleeping_hours, Player)

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.addresses import BARRED
        from games.moderation import addresses, documents, merging, standing
        from games.players import export, merge, profile

        BARRED.append(addresses.is_barred)
        profile.TAKEN_AWAY.append(standing.name_was_reset)
        export.SECTIONS["moderation"] = documents.for_export
        merge.merged.connect(merging.carry_record)

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.addresses import BARRED
        from games.moderation import addresses, documents, merging
        from games.players import export, merge

        BARRED.append(addresses.is_barred)
        export.SECTIONS["moderation"] = documents.for_export
        merge.merged.connect(merging.carry_record)

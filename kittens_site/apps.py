from importlib import import_module

from django.apps import AppConfig


class ServiceConfig(AppConfig):
    name = "kittens_site"
    label = "service"

    def ready(self) -> None:
        # Makes ours the app that `shared_task` and `current_app` find.
        import_module("kittens_site.celery")
        import_module("kittens_site.outage")

from django.urls import path

from games.reminders import unsubscribe

urlpatterns = [path("unsubscribe/<token>", unsubscribe.page, name="unsubscribe")]

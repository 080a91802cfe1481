from django.urls import path

from games.graphql.views import endpoint

urlpatterns = [path("graphql", endpoint, name="graphql")]

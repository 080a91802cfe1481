"""The paths and names that allauth's provider has by default, which its views look up."""

from allauth.idp.oidc import views
from django.urls import include, path

from accounts.oauth import consent, endpoints

app_name = "idp"

_patterns = [
    path(".well-known/openid-configuration", endpoints.configuration, name="configuration"),
    path(".well-known/oauth-authorization-server", endpoints.configuration),
    path(".well-known/jwks.json", views.jwks, name="jwks"),
    path("identity/o/authorize", consent.authorize, name="authorization"),
    path("identity/o/device", consent.device, name="device_authorization"),
    path("identity/o/logout", consent.sign_out, name="logout"),
    path("identity/o/api/token", endpoints.token, name="token"),
    path("identity/o/api/revoke", endpoints.revoke, name="revoke"),
    path("identity/o/api/device/code", endpoints.device_code, name="device_code"),
    path("identity/o/api/userinfo", endpoints.userinfo, name="userinfo"),
]

urlpatterns = [path("", include((_patterns, "oidc")))]

from django.urls import include, path

from accounts import link_pages

urlpatterns = [
    path("accounts/link/<slug:secret>", link_pages.sign_in, name="sign_in-link"),
    path("guest/<slug:secret>", link_pages.continue_as_guest, name="guest-link"),
    path("address/<slug:secret>", link_pages.verify_address, name="address-link"),
    path("accounts/", include("allauth.urls")),
    path("", include("accounts.oauth.urls")),
    path("_allauth/", include("allauth.headless.urls")),
]

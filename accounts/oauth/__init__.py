"""OAuth and OpenID Connect, on allauth's provider."""

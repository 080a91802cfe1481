from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import authentication_step_completed
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import browsers, native, signup

        user_logged_in.connect(browsers.note_sign_in)
        user_logged_out.connect(native.revoke_at_sign_out)
        user_logged_out.connect(browsers.end_streams)
        authentication_step_completed.connect(signup.drop_unproven_password)

"""What a person does on the sign-in pages."""

import re
import time
from html.parser import HTMLParser

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.core import mail

from tests.fixtures.service import wait_until

PASSWORD = "nine lives left"
CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")


class Inputs(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        if tag == "input":
            found = dict(attributes)
            self.values.setdefault(found["name"], []).append(found.get("value", ""))


def mailed_code():
    return CODE.search(mail.outbox[-1].body)[0]


def printed_code(server, address):
    return wait_until(lambda: CODE.search(server.output().partition(f"To: {address}")[2]))[0]


def totp(secret, steps_ahead=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + steps_ahead))


def begin_sign_up(browser, name="Ada", email="ada@example.org", password=PASSWORD, **more):
    fields = {"name": name, "email": email, "password1": password, **more}
    return browser.post("/accounts/signup/", fields)


def sign_up(browser, *details, **more):
    assert begin_sign_up(browser, *details, **more).status_code == 302
    return browser.post("/accounts/confirm-email/", {"code": mailed_code()})


def sign_in(browser, email="ada@example.org", password=PASSWORD, **more):
    return browser.post("/accounts/login/", {"login": email, "password": password, **more})


def sign_in_by_code(browser, email="ada@example.org"):
    browser.post("/accounts/login/code/", {"email": email})
    return browser.post("/accounts/login/code/confirm/", {"code": mailed_code()})


def signed_in_as(browser):
    return browser.session.get("_auth_user_id")

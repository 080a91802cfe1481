"""The address guard as a pure function. Nothing here makes a connection or looks a name up."""

from ipaddress import ip_network

import pytest

from accounts.refusals import Refusal
from games.reminders.networks import clean_url, is_allowed

NOT_PUBLIC = """
0.0.0.0 127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 100.127.255.254 224.0.0.1
255.255.255.255 :: ::1 fe80::1 fec0::1 fd00::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1
2002:a00:1::
"""
PUBLIC = "100.128.0.1 2a00::1 ::ffff:100.128.0.1 64:ff9b::100.128.0.1"


def test_only_global_unicast_addresses_are_allowed():
    assert [*filter(is_allowed, (NOT_PUBLIC + PUBLIC).split())] == PUBLIC.split()


def test_the_operator_can_allow_a_network(settings):
    settings.KITTENS_ALLOWED_NETWORKS = [ip_network("192.168.1.0/24")]
    assert [*filter(is_allowed, NOT_PUBLIC.split())] == ["192.168.1.1"]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        *(
            (f"http://{host}/", "public")
            for host in ("127.1", "2130706433", "[::1]", "a.LocalHost.")
        ),
        ("https://user:secret@example.org/", "password"),
        *(
            (typed, "whole address")
            for typed in (
                "example.org/hook",
                "file:///hook",
                "https://",
                "https://[",
                "https://example.org:99999/",
                "https://example.org/a\r\nb",
                "https://exa mple.org/",
                "https://a..b/",
                "https://xn--/",
            )
        ),
    ],
)
def test_an_address_that_can_never_work_is_refused(typed, problem):
    with pytest.raises(Refusal, match=problem):
        clean_url("url", typed)


def test_an_address_is_tidied():
    typed = "HTTPS://Bücher.Example/hook?a=1#top"
    assert clean_url("url", typed) == "https://xn--bcher-kva.example/hook?a=1"


def test_escapes_stay_as_they_were_given_and_other_scripts_get_theirs():
    signed = "https://example.org/a%3Ab/?sp=%2frun%2F&sig=a+b%3D"
    assert clean_url("url", signed) == signed
    assert clean_url("url", "https://example.org:8443/é") == "https://example.org:8443/%C3%A9"

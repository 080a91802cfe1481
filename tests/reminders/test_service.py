"""Reminders from a real `kittens up`, through beat and the slow worker."""

import re

from tests.accounts.visits import Inputs
from tests.fixtures.receivers import Hook, Phone, text_of
from tests.fixtures.service import Service, is_healthy, wait_until


def test_a_stuck_server_delays_no_play_and_a_crash_loses_no_reminder(
    tmp_path, smtp, https_receiver
):
    environment = {
        "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
        "KITTENS_REMINDER_DELAY": "0",
        "KITTENS_ALLOWED_NETWORKS": "127.0.0.1",
        "SSL_CERT_FILE": https_receiver.certificate,
    }
    phone, hook = Phone(https_receiver), Hook(https_receiver)
    with Service(tmp_path, "--workers", "1", **environment) as service:
        ada = service.guest("Ada")
        ada.put("/me/address", json={"email": "ada@example.org"})
        link = re.search(r"http\S+", text_of(wait_until(smtp.take)[0]))[0]
        ada.post(link, data=Inputs(ada.get(link)).values)
        smtp.answering.clear()
        hook.answering.clear()
        key = ada.get("/me/reminders").json()["vapid_key"]
        ada.post("/me/push-devices", json=phone.subscription).raise_for_status()
        hook.secret = ada.post("/me/webhooks", json={"url": hook.url}).json()["secret"]
        match = ada.post("/matches", json={"bots": ["easy"], "first": 0}).json()
        wait_until(lambda: smtp.stalled and hook.posts and phone.posts)

        settings = {"bots": ["easy"], "first": 0, "pace": "live", "clock": {"turn": 1}}
        live = f"/matches/{ada.post('/matches', json=settings).json()['id']}/events"
        wait_until(
            lambda: any(each["type"] == "timed_out" for each in ada.get(live).json()["results"])
        )
        assert is_healthy(service.url)
        assert smtp.raw == []

        service.kill()
        hook.answering.set()
        tried = len(hook.posts)
        service.start()
        smtp.answering.set()
        wait_until(lambda: smtp.raw and len(hook.posts) > tried)
        assert ada.get("/me/reminders").json()["vapid_key"] == key

    assert f"{service.url}/m/{match['id']}" in text_of(smtp.take()[0])
    assert len({post.headers["webhook-id"] for post in hook.posts}) == 1
    assert hook.take()[-1]["data"]["match"] == phone.take()[0]["match"] == match["id"]

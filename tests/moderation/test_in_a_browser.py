from uuid import uuid4

from playwright.sync_api import expect

from tests.fixtures.service import wait_until
from tests.fixtures.streams import listening
from tests.web.acts import api, as_guest, seat

DESK = {"viewport": {"width": 1400, "height": 900}, "is_mobile": False, "has_touch": False}


def client_of(server, page):
    """The page's player, with their session."""
    client = server.client()
    client.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return client


def decide(desk, action, reason):
    desk.get_by_role("radio", name=action).check()
    desk.get_by_label("Reason").fill(reason)
    desk.get_by_role("button", name="Confirm").click()
    expect(desk.get_by_text("Done:")).to_be_visible()


def test_from_report_to_sanction_to_appeal_to_reversal(server, open_page):
    name = f"Bully {uuid4().hex[:6]}"
    moderator = server.adduser(f"Mo{uuid4().hex[:6]}", "--moderator")
    # Reporting and appealing are plain forms, which need no script.
    reporter, accused = (as_guest(open_page(java_script_enabled=False), n) for n in ("Ada", name))
    match_id, bully = seat([reporter, accused]), client_of(server, accused)
    match = f"/matches/{match_id}"
    said = api(accused, "POST", f"matches/{match_id}/chat", {"text": "go away"})

    reporter.goto(f"/report?match={match_id}&message={said['id']}")
    reporter.get_by_label("Abuse").check()
    reporter.get_by_label("What happened").fill("That hurt.")
    reporter.get_by_role("button", name="Send the report").click()
    reporter.wait_for_url("**/m/*")
    wait_until(lambda: moderator.email in server.output(), what="the moderator's mail")

    desk = open_page(**DESK)
    desk.request.get(moderator.link)
    desk.goto("/admin/")
    desk.get_by_role("link", name=name).click()
    expect(desk.get_by_text("go away")).to_be_visible()
    with listening(bully, f"{match}/stream") as stream:
        next(stream)
        decide(desk, "Suspend", "Do not drive people away.")
        # This returns only when the server ends the stream.
        list(stream)
    assert bully.get(match).status_code == 403

    accused.goto(f"/m/{match_id}")
    expect(accused.get_by_text("Do not drive people away.")).to_be_visible()
    accused.get_by_label("Why should this be reversed?").fill("I was talking to my cat.")
    accused.get_by_role("button", name="Send the appeal").click()
    expect(accused.get_by_text("Your appeal is waiting")).to_be_visible()

    desk.goto("/admin/")
    desk.get_by_role("link", name=name).click()
    expect(desk.get_by_text("I was talking to my cat.")).to_be_visible()
    decide(desk, "Grant and reverse", "Fair enough.")
    accused.reload()
    expect(accused.get_by_text("Your appeal was granted.")).to_be_visible()
    assert not bully.get(match).json()["seats"][1]["stand_in"]
    reporter.goto("/sanctions")
    expect(reporter.get_by_text("agreed and has acted")).to_be_visible()

    desk.goto(f"/admin/moderation/auditentry/?q={moderator.name}")
    expect(desk.locator("td.field-action")).to_have_text(["reverse", "grant", "suspend"])
    expect(desk.locator("td.field-player_name")).to_have_text([name] * 3)
    expect(desk.locator("td.field-why").last).to_have_text("Do not drive people away.")

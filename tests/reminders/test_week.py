"""A week of four players in three time zones. New York's clocks go forward on the Sunday.

Times on the left are UTC, and were worked out from the sleeping hours below and a 12-hour clock.

    Ada  London    23:00-08:00
    Bob  New York  04:00-13:00, until 12:00 on the short night, then 03:00-12:00
    Cy   Kolkata   17:30-02:30
    Di   New York  06:00-12:00, until 11:00 on the short night, then 05:00-11:00
"""

from datetime import UTC, datetime

from django.db.models import Min
from django.utils import timezone

from games.engine.orders import SITUATIONS
from games.models import Match
from games.reminders.models import Reminder
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account
from tests.fixtures.receivers import Hook, Phone, send_reminders, text_of

SLEEP = {
    "Ada": {"time_zone": "Europe/London"},
    "Bob": {"time_zone": "America/New_York"},
    "Cy": {"time_zone": "Asia/Kolkata"},
    "Di": {"time_zone": "America/New_York", "begins": "01:00", "ends": "07:00"},
}

PLAYED = """
11 19:00 Bob joins
12 03:00 Cy joins
12 03:30 Di joins
12 18:00 Ada draws
13 17:00 Cy draws
13 17:03 Di draws
13 22:00 Ada draws
15 04:58 Cy attacks
15 12:00 Di draws
15 12:01 Di draws
15 13:00 Ada travels
16 14:00 Bob returns
17 22:00 Ada draws
18 01:00 Bob resigns
18 12:00 Cy resigns
18 18:00 Di resigns
"""

# From when, who is waited for, and until when.
DEADLINES = """
12 03:30 Ada 12 20:00
12 18:00 Bob 13 15:00
13 15:00 Cy 14 12:00
13 17:00 Di 14 05:00
13 17:03 Ada 14 14:03
13 22:00 Bob 14 18:00
14 18:00 Cy 15 14:30
15 04:58 Di 15 22:58
15 12:00 Di 16 00:00
15 12:01 Ada 16 09:01
15 13:00 Ada 18 09:01
17 22:00 Bob 18 19:00
18 01:00 Cy 18 14:30
18 12:00 Di 19 00:00
"""

# The times in the texts are the reader's own.
REMINDERS = """
11 18:00 Bob mail: A correspondence match with Ada: classic rules, 12 hours a turn.
11 18:00 Bob push: Ada invited you to a match
11 18:00 Di mail: A correspondence match with Ada: classic rules, 12 hours a turn.
12 02:30 Cy webhook: A correspondence match with Ada and Bob: classic rules, 12 hours a turn.
12 08:00 Ada mail: Your turn, until 20:00.
12 17:00 Ada mail: Your turn, until 20:00.
12 18:00 Bob push: Your move against Ada, Cy and Di
12 18:05 Bob mail: Ada drew a card. Your turn, until Saturday 10:00.
13 03:00 Bob mail: Ada drew a card. Your turn, until Saturday 10:00.
13 03:00 Bob push: Time is running out against Ada, Cy and Di
13 15:00 Cy webhook: Bob ran out of time. Bob drew a card. Your turn, until Sunday 17:30.
13 17:08 Ada mail: Di drew a card. Your turn, until Sunday 14:03.
13 22:00 Bob push: Your move against Ada, Cy and Di
13 22:05 Bob mail: Ada drew a card. Your turn, until Sunday 14:00.
14 15:00 Bob mail: Ada drew a card. Your turn, until 14:00.
14 15:00 Bob push: Time is running out against Ada, Cy and Di
14 18:00 Bob mail: The table waited too long. You can take your seat back at any time.
14 18:00 Bob push: A bot is playing for you against Ada, Cy and Di
15 02:30 Cy webhook: Bob ran out of time. Bob drew a card. Your turn, until 20:00.
15 11:00 Di mail: Cy attacked you: two turns, until 18:58.
15 12:06 Ada mail: Di drew a card. Your turn, until Tuesday 09:01.
17 21:01 Ada mail: Di drew a card. Your turn, until Thursday 09:01.
17 22:00 Bob push: Your move against Ada, Cy and Di
17 22:05 Bob mail: Ada drew a card. Your turn, until Thursday 15:00.
18 02:30 Cy webhook: Bob resigned. Your turn, until 20:00.
18 11:30 Cy webhook: Bob resigned. Your turn, until 20:00.
18 12:05 Di mail: Cy resigned. Your turn, until 20:00.
18 18:00 Ada mail: You were the last one standing.
18 18:00 Bob mail: You came fourth against Ada, Cy and Di.
18 18:00 Bob push: Ada won your match
18 18:00 Di mail: You came second against Ada, Bob and Cy.
19 02:30 Cy webhook: You came third against Ada, Bob and Di.
"""


def moment(day, time):
    return datetime(2027, 3, int(day), *map(int, time.split(":")), tzinfo=UTC)


def act(table, who, deed):
    player = table.players[who]
    match deed:
        case "joins":
            api(player, "POST", f"rooms/{table.code}/join")
            table.call(who, "PUT", "/orders", dict.fromkeys(SITUATIONS, "pass"))
            if table.game.table:
                table.stack(["", "", "attack", ""]).safe()
        case "draws":
            table.move(who, "draw")
        case "attacks":
            table.move(who, "play", cards=["attack"])
        case "travels":
            api(player, "PUT", "me/vacation", {"days": 2})
        case "returns":
            table.call(who, "POST", "/reclaim")
        case "resigns":
            table.call(who, "POST", "/resign")


def test_a_week(clock, smtp, receiver):
    clock.set(moment(11, "18:00"))
    players = ada, bob, cy, _ = [make_account(name, f"{name}@example.org") for name in SLEEP]
    for player in players:
        api(player, "PUT", "me/sleep", SLEEP[player.name])
    phone, hook = Phone(receiver, bob), Hook(receiver, cy)
    api(cy, "PATCH", "me/reminders", {"mail": {"enabled": False}})
    table = Table(ada, seats=4, clock={"turn": 12 * 3600})
    table.players = players
    act(table, 0, "joins")
    for player in players[1:]:
        table.call(0, "POST", "/invitations", {"name": player.name})
    script = {
        moment(day, time): ([*SLEEP].index(name), deed)
        for day, time, name, deed in map(str.split, PLAYED.strip().splitlines())
    }

    deadlines, reminders = {}, []
    while True:
        now = timezone.now()
        if now in script:
            act(table, *script.pop(now))
        send_reminders()
        told = [f"{m['To'].split('@')[0]} mail: {text_of(m).splitlines()[0]}" for m in smtp.take()]
        told += [f"Bob push: {push['title']}" for push in phone.take()]
        told += [f"Cy webhook: {post['data']['text']}" for post in hook.take()]
        reminders += [f"{now:%d %H:%M} {each}" for each in sorted(told)]
        if (shown := table.view()["table"]) and shown["deadline"]:
            until = datetime.fromisoformat(shown["deadline"])
            wait = f"{players[shown['waiting_on'][0]].name} {until:%d %H:%M}"
            deadlines.setdefault(wait, f"{now:%d %H:%M} {wait}")
        # The workers do nothing until a row is due, so the clock can jump there.
        due = [model.objects.aggregate(at=Min("due_at"))["at"] for model in (Match, Reminder)]
        if not (upcoming := [*script, *filter(None, due)]):
            break
        assert min(upcoming) > now
        clock.set(min(upcoming))

    assert [*deadlines.values()] == DEADLINES.strip().splitlines()
    assert reminders == REMINDERS.strip().splitlines()

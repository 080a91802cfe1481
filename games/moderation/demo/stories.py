"""A few cases, one in each state that a moderator meets."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from games.community import chat
from games.community.models import Message
from games.matches.game import Game, Setup
from games.moderation import appeals, reports, rulings
from games.moderation.demo import month
from games.moderation.models import Appeal, Case, Kind, Report
from games.moderation.reports import Target
from games.moderation.subjects import Subject

_QUARREL = (
    ("Marmalade", "Good luck, everyone"),
    ("Loudmouth", "you'll need it"),
    ("Zoë", "Sorry, I had to Nope that"),
    ("Loudmouth", "are you serious"),
    ("Loudmouth", "nobody wants you here. go away and don't come back"),
    ("Marmalade", "Hey, it's only a game"),
    ("Loudmouth", "you're next"),
)
_SALES_PITCH = (
    ("Beans", "Hello!"),
    ("Coin Dealer", "CHEAP game coins at coins.example, today only!!"),
    ("Beans", "this game doesn't even have coins"),
)


def tell(players: list[Player]) -> Player:
    """Gives the administrator who ruled on the closed ones."""
    staff = month.account("Demo Admin", 0, is_staff=True, is_superuser=True)
    cast = {player.name: player for player in players}

    def report(by: str, target: Target, reason: str, text: str = "", hours_ago: int = 0) -> Case:
        made = reports.file_report(cast[by].id, target, reason, text)
        then = made.created_at - timedelta(hours=hours_ago)
        Report.objects.filter(pk=made.pk).update(created_at=then)
        Case.objects.filter(pk=made.case_id, created_at__gt=then).update(created_at=then)
        return made.case

    def table(*names: str, lines: tuple[tuple[str, str], ...] = ()) -> tuple[Game, list[Message]]:
        seated, begins = [cast[name] for name in names], timezone.now() - timedelta(days=1)
        game = month.play_match(seated, Setup(visibility="public", chat="text"), begins, moves=3)
        said = [chat.say(game, cast[name], text) for name, text in lines]
        Message.objects.filter(match=game.id).update(at=begins + timedelta(minutes=2))
        return game, said

    game, said = table("Beans", "Coin Dealer", "Quill", "Wren", lines=_SALES_PITCH)
    dealer = cast["Coin Dealer"]
    case = report("Beans", Target(dealer, game.id, said[1]), "spam", "An advert.", 23)
    rulings.hide(staff, Subject.of_case(case), [said[1].id], "No advertising, please.")
    suspension = rulings.impose(
        staff, Subject.of_case(case), Kind.SUSPEND, "Advertising at the table.", timedelta(days=3)
    )
    appeals.appeal(dealer.id, suspension.id, "My cousin had my phone. I have changed my password.")

    case = report("Quill", Target(cast["Wren"], game.id), "cheating", "Always has a Nope!", 20)
    rulings.dismiss(staff, case, "The log shows ordinary luck.")

    game, said = table("Marmalade", "Loudmouth", "Zoë", "Toast", lines=_QUARREL)
    bully = cast["Loudmouth"]
    rulings.impose(staff, Subject(bully), Kind.WARN, "Please be kinder to new players.")
    insult = Target(bully, game.id, said[4])
    report("Zoë", insult, "abuse", "This began when I Noped their Attack.", 9)
    report("Marmalade", insult, "abuse", "They are picking on Zoë.", 8)

    rude = Target(cast["U R All Idiots"])
    report("Nadia", rude, "name", "My daughter asked me what this name means.", 5)

    game, said = table("Juniper", "Slowpoke", "Catnap", "Dmitri")
    slow = Target(cast["Slowpoke"], game.id)
    report("Juniper", slow, "stalling", "Waits out the whole clock on every turn.", 1)

    for news in (Case, Appeal):
        news.objects.update(announced=True)
    return staff

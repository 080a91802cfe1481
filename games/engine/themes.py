"""What the cards are called and what they do, in each theme."""

from games.engine.cards import CATS, Card

_KITTENS = {
    "kitten": "Exploding Kitten",
    "defuse": "Defuse",
    "attack": "Attack",
    "skip": "Skip",
    "shuffle": "Shuffle",
    "favor": "Favor",
    "see_the_future": "See the Future",
    "nope": "Nope",
    "tabby": "Tabby",
    "calico": "Calico",
    "siamese": "Siamese",
    "sphynx": "Sphynx",
    "tuxedo": "Tuxedo",
    "reverse": "Reverse",
    "targeted_attack": "Targeted Attack",
    "wild": "Wild Cat",
    "imploding_kitten": "Imploding Kitten",
}
_DOGS = _KITTENS | {
    "kitten": "Explosive Dog",
    "defuse": "Squeaky Bone",
    "favor": "Favour",
    "tabby": "Scruffy Mutt",
    "calico": "Spotted Mutt",
    "siamese": "Lanky Mutt",
    "sphynx": "Wrinkly Mutt",
    "tuxedo": "Dapper Mutt",
    "wild": "Wild Mutt",
    "imploding_kitten": "Imploding Dog",
}
NAMES = {"kittens": _KITTENS, "dogs": _DOGS}

_PETS = {"kittens": "cat", "dogs": "mutt"}
_DESCRIPTIONS = {
    "kitten": "Draw it without a {defuse} and you are out.",
    "defuse": "Saves you from an {kitten}, which you then bury where you like.",
    "attack": "Ends your turns without drawing. The next player takes two.",
    "skip": "Ends one turn without drawing.",
    "shuffle": "Shuffles the draw pile.",
    "favor": "A player that you pick gives you a card that they pick.",
    "see_the_future": "Shows you the top three cards of the draw pile.",
    "nope": "Cancels the card that was just played, even out of turn.",
    **dict.fromkeys(CATS, "Does nothing alone. A pair steals a random card."),
    "reverse": "Turns play around, and ends one turn without drawing.",
    "targeted_attack": "Ends your turns without drawing. A player that you pick takes two.",
    "wild": "Stands for any {pet} in a combo.",
    "imploding_kitten": "Face down, you bury it face up. Face up, nothing can save you.",
}


def describe(card: Card, theme: str) -> str:
    return _DESCRIPTIONS[card].format(pet=_PETS[theme], **NAMES[theme])

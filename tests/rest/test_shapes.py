"""Answers are plain dicts, so only a test keeps them in step with what describes them."""

from rest_framework.serializers import ListField

from games.operations.fields import Shape
from games.operations.records import Record
from games.operations.shapes import Event, Match
from tests.fixtures.matches import Table


def check(field, value, where=""):
    if value is None:
        assert field.allow_null, where
    elif isinstance(field, Shape):
        required = {name for name, inner in field.fields.items() if inner.required}
        assert required <= value.keys() <= {*field.fields}, where
        for name, inner in value.items():
            check(field.fields[name], inner, f"{where}.{name}")
    elif isinstance(field, ListField):
        for item in value:
            check(field.child, item, where)
    else:
        field.run_validation(value)


def test_documents_events_and_records_have_the_shapes_that_describe_them(db):
    table = Table(2, seats=4, bots=["easy"], rules={"preset": "party", "imploding": True})
    check(Match(), table.view())
    check(Match(), table.call(0, "POST", "/start"))
    check(Match(), table.play_out().view())
    for event in table.events():
        check(Event(), event, event["type"])
    check(Record(), table.call(0, "GET", "/record"))

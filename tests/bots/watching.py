"""Random matches, with the uncut events so far at each step."""

from tests.engine.random_play import RandomMatch


def watch(number):
    match = RandomMatch(number)
    for table in match:
        yield table, [event for step in match.steps for event in step["events"]]

"""How much one request may ask for. All of it is checked before anything runs."""

from collections import Counter

from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    SelectionSetNode,
)

from accounts.limits import MINUTE, Limit
from accounts.refusals import Code, Refusal

TOO_COMPLEX = Code("too_complex", 400, "The GraphQL request asks for more than its limits allow.")

REQUESTS = Limit("GraphQL requests", 3000, MINUTE)
MAX_TOKENS = 3000
MAX_DEPTH = 20
MAX_ALIASES = 100
MAX_MUTATIONS = 10
MAX_FIELDS = 5000
# Validation compares each selection with every earlier one of the same name.
MAX_OVERLAP = 5000
MAX_COST = 100_000


def fragments_of(tree: DocumentNode) -> dict[str, FragmentDefinitionNode]:
    return {d.name.value: d for d in tree.definitions if isinstance(d, FragmentDefinitionNode)}


def check_document(tree: DocumentNode) -> None:
    """Refuse what would be slow even to validate, counting a fragment wherever it is spread."""
    walk = _Walk(fragments_of(tree))
    for definition in tree.definitions:
        if isinstance(definition, ExecutableDefinitionNode):
            walk.aliases, walk.seen = 0, Counter()
            walk.enter(definition.selection_set, (), ())


class _Walk:
    def __init__(self, fragments: dict[str, FragmentDefinitionNode]) -> None:
        self.fragments = fragments
        self.selections = self.overlap = self.aliases = 0
        self.seen: Counter[tuple[str, ...]] = Counter()

    def enter(self, within: SelectionSetNode, path: tuple[str, ...], via: tuple[str, ...]) -> None:
        """`path` holds the fields that lead here, and `via` the fragments."""
        at_most(MAX_DEPTH, len(path) + 1, "levels of fields")
        at_most(MAX_DEPTH, len(via), "levels of fragments")
        for node in within.selections:
            if isinstance(node, FieldNode):
                self.aliases += node.alias is not None
                here = (*path, (node.alias or node.name).value)
                self._count(here, sum(a.loc.end - a.loc.start for a in node.arguments if a.loc))
                if node.selection_set:
                    self.enter(node.selection_set, here, via)
                continue
            self._count((*path, "..."))
            if not isinstance(node, FragmentSpreadNode):
                self.enter(node.selection_set, path, (*via, ""))  # type: ignore[attr-defined]
            # Validation reports a fragment that is unknown or spreads itself.
            elif (name := node.name.value) in self.fragments and name not in via:
                self.enter(self.fragments[name].selection_set, path, (*via, name))

    def _count(self, path: tuple[str, ...], argument_length: int = 0) -> None:
        self.selections += 1
        self.overlap += self.seen[path] * (1 + argument_length)
        self.seen[path] += 1
        at_most(MAX_ALIASES, self.aliases, "aliases")
        at_most(MAX_FIELDS, self.selections, "fields and fragment spreads")
        if self.overlap > MAX_OVERLAP:
            raise TOO_COMPLEX(f"The request repeats `{path[-1][:40]}` too often.")


def too_many(most: int, what: str) -> Refusal:
    return TOO_COMPLEX(f"A request may have at most {most} {what}.")


def at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise too_many(most, what)


def check_cost(cost: int) -> None:
    if cost > MAX_COST:
        raise TOO_COMPLEX(
            f"The request costs {cost}, and the most is {MAX_COST}. "
            "Ask for fewer fields or smaller pages."
        )

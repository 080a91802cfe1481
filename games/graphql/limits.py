"""How much one request may ask for. All of it is checked before anything runs."""

from collections import Counter
from collections.abc import Iterator

from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLList,
    SelectionSetNode,
    get_nullable_type,
)

from accounts.limits import MINUTE, Limit
from accounts.refusals import Code
from games.graphql.selections import Selected

TOO_COMPLEX = Code("too_complex", 400, "The GraphQL request asks for more than its limits allow.")

REQUESTS = Limit("GraphQL requests", 3000, MINUTE)
MAX_TOKENS = 3000
MAX_DEPTH = 20
MAX_ALIASES = 100
MAX_MUTATIONS = 10
MAX_SELECTIONS = 3000
# Validation compares each selection with every earlier one of the same name.
MAX_OVERLAP = 5000
MAX_COST = 100_000

# In fields, each of which costs 1.
_ROOT_COST, _ROW_COST = 100, 25
_INTROSPECTION_COSTS = {"__schema": 40_000, "__type": 2000, "__typename": 1}
# The most seats at a table, and more than most other lists hold.
_LIST_LENGTH = 8


def check_document(document: DocumentNode) -> None:
    """Refuse what would be slow even to validate, counting a fragment wherever it is spread."""
    definitions = [d for d in document.definitions if isinstance(d, ExecutableDefinitionNode)]
    fragments = [each for each in definitions if isinstance(each, FragmentDefinitionNode)]
    walk = _Walk({each.name.value: each for each in fragments})
    if len(walk.fragments) < len(fragments):
        # A second fragment of one name would go uncounted. Validation says the same, but later.
        raise TOO_COMPLEX("Two fragments have the same name.")
    for definition in definitions:
        walk.aliases, walk.seen = 0, Counter()
        walk.enter(definition.selection_set, (), ())


class _Walk:
    def __init__(self, fragments: dict[str, FragmentDefinitionNode]) -> None:
        self.fragments = fragments
        self.selections = self.overlap = self.aliases = 0
        self.seen: Counter[tuple[str, ...]] = Counter()

    def enter(self, within: SelectionSetNode, path: tuple[str, ...], via: tuple[str, ...]) -> None:
        """`path` holds the fields that lead here, and `via` the fragments."""
        _at_most(MAX_DEPTH, len(path) + 1, "levels of fields")
        _at_most(MAX_DEPTH, len(via), "levels of fragments")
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
        _at_most(MAX_ALIASES, self.aliases, "aliases")
        _at_most(MAX_SELECTIONS, self.selections, "fields and fragment spreads")
        if self.overlap > MAX_OVERLAP:
            raise TOO_COMPLEX(f"The request repeats `{path[-1][:40]}` too often.")


def _at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise TOO_COMPLEX(f"A request may have at most {most} {what}.")


def check_mutations(count: int) -> None:
    _at_most(MAX_MUTATIONS, count, "mutations")


def check_cost(cost: int) -> None:
    if cost > MAX_COST:
        raise TOO_COMPLEX(
            f"The request costs {cost}, and the most is {MAX_COST}. "
            "Ask for fewer fields or smaller pages."
        )


def is_paged(root: Selected) -> bool:
    return {"first", "after"} <= root.field.args.keys()


def cost_of(root: Selected) -> int:
    """What a root field costs. For a paged one, that is for each item."""
    if cost := _INTROSPECTION_COSTS.get(root.node.name.value):
        # Each alias could repeat nearly all of it.
        return cost * (1 + sum(each.node.alias is not None for each in _descendants(root)))
    if is_paged(root):
        (parts,) = root.children.values()
        return _ROW_COST + sum(map(_cost_of_one, parts))
    return _ROOT_COST + _cost(root)


def _cost(selected: Selected) -> int:
    many = selected.children and isinstance(get_nullable_type(selected.field.type), GraphQLList)
    return _cost_of_one(selected) * (_LIST_LENGTH if many else 1)


def _cost_of_one(selected: Selected) -> int:
    return 1 + max((sum(map(_cost, parts)) for parts in selected.children.values()), default=0)


def _descendants(selected: Selected) -> Iterator[Selected]:
    for parts in selected.children.values():
        for part in parts:
            yield part
            yield from _descendants(part)

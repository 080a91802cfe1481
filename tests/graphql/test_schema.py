import pytest
from django.test import Client
from graphql import (
    build_client_schema,
    get_introspection_query,
    graphql_sync,
    is_introspection_type,
    is_scalar_type,
    print_schema,
)

from games.graphql.types import output_type
from games.operations.fields import Shape, Text
from games.operations.registry import all_operations
from tests.fixtures.graphql import SCHEMA, post

OUR_TYPES = [kind for kind in SCHEMA.type_map.values() if not is_introspection_type(kind)]


def test_rest_and_graphql_have_the_same_operations():
    paths = Client().get("/api/v1/openapi.json").json()["paths"]
    rest = {
        (described["operationId"], method == "get")
        for path, methods in paths.items()
        for method, described in methods.items()
        if not path.endswith("/stream")
    }
    queries = {(name, True) for name in SCHEMA.query_type.fields}
    assert rest == queries | {(name, False) for name in SCHEMA.mutation_type.fields}
    assert len(rest) == len(all_operations())


def test_every_field_and_argument_is_described():
    fields = {
        f"{kind.name}.{name}": field
        for kind in OUR_TYPES
        for name, field in getattr(kind, "fields", {}).items()
    }
    arguments = {
        f"{field_name}({name})": argument
        for field_name, field in fields.items()
        for name, argument in getattr(field, "args", {}).items()
    }
    assert [name for name, each in (fields | arguments).items() if not each.description] == []


def test_there_are_no_json_blobs():
    scalars = {kind.name for kind in OUR_TYPES if is_scalar_type(kind)}
    assert scalars <= {"Boolean", "Date", "DateTime", "Float", "ID", "Int", "String"}


def test_a_number_that_outgrows_32_bits_is_a_float():
    arguments = SCHEMA.mutation_type.fields["addPushDevice"].args
    assert str(arguments["expirationTime"].type) == "Float"


def test_two_shapes_of_one_name_are_an_error():
    class Table(Shape):
        legs = Text()

    with pytest.raises(TypeError, match="both called Table"):
        output_type(Table)


def test_introspection_gives_what_graphql_core_would():
    query = get_introspection_query(
        specified_by_url=True,
        directive_is_repeatable=True,
        schema_description=True,
        input_value_deprecation=True,
    )
    data = post(None, query).json()["data"]
    assert data == graphql_sync(SCHEMA, query).data
    assert print_schema(build_client_schema(data)) == print_schema(SCHEMA)

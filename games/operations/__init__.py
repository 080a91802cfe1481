"""Everything that a client can ask for. REST and GraphQL are both built from this table."""

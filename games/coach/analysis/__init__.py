"""Working a review out from a record. It needs no Django, and only the worker imports it."""

"""What it takes to run the service on one machine: its folder, its Postgres and its processes."""


class CannotRun(Exception):
    """Something that the operator must put right. The command prints it and exits."""

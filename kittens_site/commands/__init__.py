"""One module for each command, with a docstring, `add_arguments(parser)` and `run(args)`.

Nothing is set up before `run`. A command that needs the database calls `add_data_option(parser)`
and works inside `with attached(args.data):`, both from `kittens_site.running.database`.
"""

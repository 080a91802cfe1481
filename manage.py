#!/usr/bin/env python
"""The `kittens` command, for a checkout."""

import sys

from kittens_site.cli import main

if __name__ == "__main__":
    sys.exit(main())

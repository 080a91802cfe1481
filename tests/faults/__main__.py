"""Play matches on two of everything while breaking it, and check that nothing was lost."""

import asyncio
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import django
from django.db import connection

from kittens_site.running.database import migrate
from kittens_site.running.supervisor import exit_on_stop_signals
from tests.faults.ledger import Ledger
from tests.faults.site import site_in

parser = ArgumentParser("python -m tests.faults", description=__doc__)
parser.add_argument("--faults", type=int, default=200, help="default: %(default)s")
parser.add_argument("--seed", type=int, default=1, help="fixes the faults and their order")
args = parser.parse_args()

exit_on_stop_signals(status=130)
folder, ledger = Path(tempfile.mkdtemp(prefix="kittens-faults-")), Ledger()
print(f"The logs are in {folder}, which is removed if all goes well.", flush=True)
with site_in(folder) as site:
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="kittens_site.settings")
    django.setup()
    migrate()

    from tests.faults.run import Run

    run = Run(site, ledger, args.seed, args.faults)
    connection.close()
    asyncio.run(run())

for name, count in sorted(ledger.counts.items()):
    print(f"{count:8,} {name}")
print(f"The slowest 503 took {ledger.slowest_503:.2f} s. Findings: {len(ledger.findings)}.")
if ledger.findings:
    sys.exit(1)
shutil.rmtree(folder)

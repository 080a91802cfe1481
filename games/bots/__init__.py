"""Bots: functions from a seat's view to a move."""

import os

# The matrices are small. More threads would only spin, on cores that other processes need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

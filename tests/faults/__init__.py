"""Plays matches on a deployment of two of everything while breaking it, then audits the result."""

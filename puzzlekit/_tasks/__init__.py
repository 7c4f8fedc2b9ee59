"""Solve, check, hint, verify, rate and generate, as plain functions over a kind."""

"""Repairs. Each takes a plan and what stopped it, and gives a plan that may get further, or None."""

"""Estimates with intervals. Nothing here knows about papers."""

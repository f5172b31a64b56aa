"""Schemas, and the one reader and one writer for every table."""

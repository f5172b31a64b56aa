"""Live collection: from the sources to dated rows in a study's raw tables."""

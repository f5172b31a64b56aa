"""The three labs: their self-checks and material, and the student copies."""

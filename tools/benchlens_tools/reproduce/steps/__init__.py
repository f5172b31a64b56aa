"""A tester's own commands, edits and rows, which go through the same sandbox and the same test of success."""

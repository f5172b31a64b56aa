"""One module per command. Each imports what it needs late, so that `benchlens` starts at once."""

"""Two runs side by side: how their primary estimates differ, and how their data does."""

"""Two runs side by side, for a reader: the plain answer, the table, the warnings and the figure."""

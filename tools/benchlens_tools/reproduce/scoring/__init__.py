"""The test of success: a score, made by this run, that moves when the replies change."""

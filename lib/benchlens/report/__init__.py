"""Figures, result sentences and the HTML report."""

"""From raw observations to one row per paper: dates, screening, influence and factors."""

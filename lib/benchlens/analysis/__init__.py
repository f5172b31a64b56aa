"""From a sample to named results: families of tests, verdicts, and the comparison with the paper."""

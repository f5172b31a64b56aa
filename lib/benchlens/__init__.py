"""A research compendium on the influence and usability of LLM safety benchmarks."""

"""What a tester would bring: a model API, keys, a tiny model and a CPU. None is a change to the repository."""

name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:  # from monthly.yml

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: mkdir -p "$RUNNER_TEMP/committed/data" && cp -r data/processed "$RUNNER_TEMP/committed/data"
      - run: pip install uv && uv run benchlens run
      - run: uv run benchlens compare --strict "$RUNNER_TEMP/committed" .
      - run: uv run benchlens check .
      - run: uv run pytest tests/unit tests/end_to_end/test_labs.py

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Let bubblewrap make its namespaces on this runner
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: benchlens run --out "$RUNNER_TEMP/run" && benchlens compare --strict . "$RUNNER_TEMP/run"
        shell: bash -el {0}

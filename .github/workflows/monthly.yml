# GitHub turns off a scheduled workflow, with all its triggers, after 60 days without activity. So this one is apart.
name: Monthly

on:
  schedule:
    - cron: "17 4 3 * *"  # to notice decay while nobody commits

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

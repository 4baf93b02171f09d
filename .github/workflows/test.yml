name: Test

on:
  pull_request:
  workflow_call: # pages.yml runs this for every push to main

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "20"
      - run: make test

  engines:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "20"
      # The runner already has Chrome, Firefox and their drivers.
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb mosquitto
      - run: make engines

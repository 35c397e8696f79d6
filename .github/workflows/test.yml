name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # Debian's image has a Chromium that is no snap.
  linux:
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-trixie
      options: --init --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: |
          apt-get update -qq
          apt-get install -y -qq python3-venv
          rustup component add clippy rustfmt
      - run: .ci/run

  # The lints, the page, and the tests that need other programs run on Linux alone.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup default 1.95.0
      - run: cargo test --locked
      - run: |
          python -m pip install maturin pytest numpy
          maturin build --profile dev --locked --out target/wheels
          python -m pip install target/wheels/*.whl
          python -m pytest -q python/tests/test_api.py

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # The corpus belongs to other projects and is not in the repository, so its tier is not here.
        tiers: [test, lint features, server node]
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.tiers }}
      - run: rustup target add wasm32-unknown-unknown
      - run: .ci/run ${{ matrix.tiers }}

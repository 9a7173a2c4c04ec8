name: ci

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian packages Chromium as a plain program; Ubuntu has it only as a snap.
    container: rust:1.95-trixie
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add clippy rustfmt
      - run: .ci/run

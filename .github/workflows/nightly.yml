name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  stress:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        puzzle: [treasure, robots]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: >
          cargo run --release --locked -- stress ${{ matrix.puzzle }}
          --seed ${{ github.run_id }} --shard ${{ matrix.shard }}/4 --time 1800 --out findings
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: stress-${{ matrix.puzzle }}-${{ matrix.shard }}
          path: findings

  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 50
    strategy:
      fail-fast: false
      matrix:
        target:
          - treasure_differential
          - treasure_laws
          - treasure_parser
          - robots_differential
          - robots_laws
          - robots_parser
          - output
    env:
      WORKING_CORPUS: fuzz/corpus/${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.WORKING_CORPUS }}
          key: fuzz-${{ matrix.target }}-${{ github.run_id }}
          restore-keys: fuzz-${{ matrix.target }}-
      - run: cargo install cargo-fuzz --version 0.13.2 --locked
      - run: cargo fuzz run -s none ${{ matrix.target }} -- -max_total_time=1800
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: ${{ env.WORKING_CORPUS }}
          key: fuzz-${{ matrix.target }}-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: fuzz-${{ matrix.target }}
          path: |
            corpus
            fuzz/artifacts

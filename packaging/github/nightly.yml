# Goes on with one campaign each night, and fails if that adds a new bug. Copy it to .github/workflows, set the
# repository variable UBHUNT_REPOSITORY, and add a step that builds the LLVM which LIBLLVM names.
name: ubhunt nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: ubhunt-nightly
env:
  LIBLLVM: "22" # an installed release, or the path of a libLLVM.so or of a prefix that holds one
  TIME: 2h
jobs:
  nightly:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.UBHUNT_REPOSITORY }}
          path: ubhunt
      - name: Build ubhunt
        run: |
          ubhunt/dev build
          echo "$PWD/ubhunt/build/bin" >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - name: Fuzz
        run: |
          status=0
          ubfuzz -o campaign --libllvm "$LIBLLVM" -j "$(nproc)" --time "$TIME" --fail-on-new --summary summary.md || status=$?
          # What is left undecided (3) waits in the queue for the next night.
          [ "$status" = 0 ] || [ "$status" = 3 ]
      - name: Show the summary
        if: always()
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: bugs
          path: campaign/bugs

# Fuzzes a pass plugin for each pull request, and fails if that finds a new bug. Copy it to .github/workflows, set the
# repository variable UBHUNT_REPOSITORY, and fit `env` and the step that builds the plugin to your project.
name: ubhunt gate
on: pull_request
permissions:
  contents: read
env:
  PLUGIN: build/MyPass.so
  PASSES: my-pass
  SEEDS: test
  KNOWN: known-bugs # the bugs that you have accepted, as `ubcorpus merge` writes them
  TIME: 10m
jobs:
  gate:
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
      - name: Build the plugin
        run: cmake -S . -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 && cmake --build build
      - name: Fuzz
        run: |
          mkdir -p "$KNOWN"
          ubfuzz -o campaign --load-pass-plugin "$PLUGIN" --passes "$PASSES" --seeds "$SEEDS" --known "$KNOWN" \
            --time "$TIME" --fail-on-new --summary summary.md
      - name: Show the summary
        if: always()
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: campaign
          path: campaign

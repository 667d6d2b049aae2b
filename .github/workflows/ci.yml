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
      matrix:
        node: ['20.20', '24']
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@latest
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  # The token cannot write, so the sample's failures stay in this job's summary.
  sample:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/upload-artifact@v4
        with:
          name: playwright-report
          path: test/fixtures/shop/html/
      - id: triage
        uses: ./
      - run: test "$FAILED failed, $CLUSTERS cause" = "2 failed, 1 cause"
        env:
          FAILED: ${{ steps.triage.outputs.failed }}
          CLUSTERS: ${{ steps.triage.outputs.clusters }}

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
        include:
          - { node: '20.20', npm: '10' }
          - { node: '22', npm: '11' }
          - { node: '24', npm: '12' }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - run: npm install --global npm@${{ matrix.npm }}
      - run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@latest
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  # The token cannot write, so the sample's failures stay in this job's summary.
  sample:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/upload-artifact@v7
        with:
          name: playwright-report
          path: test/fixtures/shop/html/
      - id: triage
        uses: ./
      - run: test "$FAILED failed, $CLUSTERS cause" = "2 failed, 1 cause"
        env:
          FAILED: ${{ steps.triage.outputs.failed }}
          CLUSTERS: ${{ steps.triage.outputs.clusters }}

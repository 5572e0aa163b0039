name: Behaviour of the example

on:
  pull_request:
    paths: ["examples/shop/**", ".github/actions/**"]

permissions:
  contents: read
  pull-requests: write

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: ./.github/actions/inspect-diff
        with:
          working-directory: examples/shop
          findings: true
          comment: ${{ !github.event.pull_request.head.repo.fork }}

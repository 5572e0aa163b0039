name: release
on:
  push:
    branches: [main]
concurrency: release
permissions:
  contents: write
  pull-requests: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npm test
      # With no token it only keeps the version pull request up to date.
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: ${{ secrets.NPM_TOKEN != '' && 'npm run release:publish' || '' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/downhill
          key: tools-${{ hashFiles('tools.sh', 'Cargo.lock', 'notebook/requirements.txt') }}
      # Each release of Clippy brings new lints, and the tests allow no warning.
      - run: |
          source tools.sh
          rustup toolchain install "$rust_version" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default "$rust_version"
      - run: ./x test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

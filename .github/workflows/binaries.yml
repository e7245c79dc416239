name: binaries
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo install --locked --path . --root dist
      - run: dist/bin/loop completions man > dist/loop.1
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: loop-${{ runner.os }}-${{ runner.arch }}
          path: dist/

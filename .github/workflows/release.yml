# Builds everything that a release has. It publishes nothing.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  packages:
    strategy:
      matrix:
        # A Linux binary needs the C library that it was built with, or a newer one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && pipx install maturin
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: bash scripts/package.sh
      - run: |
          cp "target/release/loop${{ runner.os == 'Windows' && '.exe' || '' }}" dist/
          target/release/loop completions man > dist/loop.1
      - uses: actions/upload-artifact@v4
        with:
          name: loop-${{ runner.os }}-${{ runner.arch }}
          path: dist/
  plugin:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: git archive --output loop-plugin.zip HEAD .claude-plugin plugins
      - uses: actions/upload-artifact@v4
        with:
          name: loop-plugin
          path: loop-plugin.zip

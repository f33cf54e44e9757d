name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-package:
    runs-on: ubuntu-latest
    # tools/dev sets up Debian.
    container: debian:bookworm
    timeout-minutes: 90
    env:
      CCACHE_DIR: /var/cache/ccache
    steps:
      - name: Install git for the checkout
        run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - name: Trust the checkout, which belongs to the runner's user
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: /var/cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Build the wheel, test and lint
        run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error

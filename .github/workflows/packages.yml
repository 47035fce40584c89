name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs where glibc is no older than it was at the build, so build on old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      QTGAMES_INTERFACES: loopback
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip installs from this clone, and cannot from a shallow one.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - name: Install what Qt and the tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y appstream binutils desktop-file-utils fonts-dejavu-core \
            libwayland-cursor0 shared-mime-info xdotool xvfb
          python -I qtgames/common/system_libraries.py | xargs --no-run-if-empty sudo
      - name: Install a NATS server, which this Ubuntu lacks
        if: runner.os == 'Linux'
        run: |
          go install github.com/nats-io/nats-server/v2@v2.10.22
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: python -m pip install --editable '.[app,dev]'
      - run: python packaging/build_app.py
      - uses: actions/upload-artifact@v4
        with:
          name: qtgames-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.deb
            dist/*.zip
          if-no-files-found: error
      - run: python -m pytest tests/packaging --bundle

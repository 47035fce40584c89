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
        include:
          # A Linux bundle runs where glibc is no older than it was at the build. This has 2.35.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    env:
      QTGAMES_INTERFACES: loopback
      DEBIAN_FRONTEND: noninteractive
    defaults:
      run:
        shell: bash
    steps:
      # Before the checkout, which makes no repository where there is no git.
      - name: Install what Python, the build and the tests need
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends appstream binutils ca-certificates \
            desktop-file-utils fonts-dejavu-core git libsqlite3-0 libwayland-cursor0 lsb-release \
            make nsis shared-mime-info xdotool xvfb
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip installs from this clone, and cannot from a shallow one.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-go@v5
        if: runner.os == 'Linux'
        with:
          go-version: stable
          cache: false
      - name: Install what Qt needs, and a NATS server, which this Ubuntu lacks
        if: runner.os == 'Linux'
        run: |
          python -I qtgames/common/system_libraries.py | sh
          GOBIN=/usr/local/bin go install github.com/nats-io/nats-server/v2@v2.10.22
      - name: Install NSIS, which makes the installer
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress -y
      - run: python -m pip install --editable '.[app,dev]'
      - run: python packaging/build_app.py
      - uses: actions/upload-artifact@v4
        with:
          name: qtgames-${{ runner.os }}-${{ runner.arch }}
          path: |
            dist/*.tar.gz
            dist/*.deb
            dist/*.zip
            dist/*-setup.exe
          if-no-files-found: error
      - run: python -m pytest tests/packaging --bundle

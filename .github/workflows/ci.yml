name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*' && .ci/run

  # What .ci/run cannot cover. These fetch the pinned dependencies, Catch2 3 among them.
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, options: "-DCMAKE_OSX_ARCHITECTURES='arm64;x86_64'" }
          - { os: windows-latest, options: -A x64 }
          - { os: windows-11-arm, options: -A ARM64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S . -B build -DHASHLANES_BUILD_BENCHMARK=OFF ${{ matrix.options }}
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure

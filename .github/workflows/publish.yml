name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # Where the description's links and picture point on PyPI.
  RUMMY44_SOURCE: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    needs: tests
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build the sdist and the pure wheel, which Pyodide and unlisted platforms take
        run: pip install build && RUMMY44_PURE=1 python -m build
      - name: Check that the tag is the version
        run: test -f "dist/rummy44-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-pure
          path: dist/

  wheels:
    needs: tests
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pipx run "cibuildwheel>=3.2,<4" --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist/

  publish:
    needs: [build, wheels]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # Trusted publishing, so that there is no token to keep.
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1

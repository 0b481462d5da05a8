# A tag vVERSION publishes callgauge-TARGET.tar.gz and callgauge-TARGET.sha256 for each target.
# action.yml and Cargo.toml's binstall table look for those names.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

defaults:
  run:
    shell: bash

jobs:
  # The release stays a draft until it has every binary.
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that installers will find this release
        run: |
          found="$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0] | "\(.repository) v\(.version)"')"
          wanted="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY $GITHUB_REF_NAME"
          if [ "$found" != "$wanted" ]; then
            echo "::error::the repository and version in Cargo.toml must be $wanted, and are $found"
            exit 1
          fi
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  binaries:
    needs: draft
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a binary needs the glibc that it was built on, or a later one.
          - {target: x86_64-unknown-linux-gnu, os: ubuntu-22.04}
          - {target: aarch64-unknown-linux-gnu, os: ubuntu-22.04-arm}
          - {target: x86_64-apple-darwin, os: macos-latest}
          - {target: aarch64-apple-darwin, os: macos-latest}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup default stable
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: callgauge
          target: ${{ matrix.target }}
          locked: true
          include: LICENSE,README.md
          checksum: sha256
          token: ${{ github.token }}

  publish:
    needs: binaries
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

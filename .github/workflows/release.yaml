name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup target add ${{ matrix.target }}
      # ring and mimalloc are partly C.
      - if: endsWith(matrix.target, 'musl')
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo TARGET_CC=musl-gcc >> "$GITHUB_ENV"
      - run: cargo build --profile dist --locked --package kubemodel-cli --target ${{ matrix.target }}
      - run: >
          tar -czf "kubemodel-${{ matrix.target }}.tar.gz" LICENSE-APACHE LICENSE-MIT
          -C "target/${{ matrix.target }}/dist" "kubemodel${{ matrix.suffix }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: kubemodel-*.tar.gz

  npm:
    needs: binary
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: bin
      - run: for folder in bin/*; do tar -xzf "$folder"/*.tar.gz -C "$folder"; done
      - name: Check that the tag is the version
        run: test "$(bin/x86_64-unknown-linux-musl/kubemodel --version)" = "kubemodel ${GITHUB_REF_NAME#v}"
      - run: rustup target add wasm32-unknown-unknown
      # The static Linux binaries run with any C library, so one package serves each processor.
      - run: >
          cargo xtask npm --open-source
          --cli bin/x86_64-unknown-linux-musl/kubemodel
          --binary linux-x64=bin/x86_64-unknown-linux-musl/kubemodel
          --binary linux-arm64=bin/aarch64-unknown-linux-musl/kubemodel
          --binary darwin-x64=bin/x86_64-apple-darwin/kubemodel
          --binary darwin-arm64=bin/aarch64-apple-darwin/kubemodel
          --binary win32-x64=bin/x86_64-pc-windows-msvc/kubemodel.exe
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: target/npm/*.tgz

  vscode:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: npm --prefix editors/vscode ci
      - run: npm --prefix editors/vscode run pack
      - uses: actions/upload-artifact@v4
        with:
          name: vscode
          path: editors/vscode/dist/kubemodel.vsix

  publish-github:
    needs: [binary, npm, vscode]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz *.tgz *.vsix > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes -- *

  publish-npm:
    needs: npm
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: npm
          path: tarballs
      - env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          .github/publish-npm tarballs

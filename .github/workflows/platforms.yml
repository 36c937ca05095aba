name: platforms

on: [push, pull_request]

permissions:
  contents: read

jobs:
  main-jobs:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, client: linux-x64/claude }
          - { os: macos-latest, client: darwin-arm64/claude }
          - { os: windows-latest, client: win32-x64/claude.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      CLIENT: ${{ matrix.client }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: node tools/prepare.js
      - run: npm install --prefix "$RUNNER_TEMP" --ignore-scripts "@anthropic-ai/claude-code-${CLIENT%/*}@2.1.358"
      - run: node --import tsx tools/platforms/main-jobs.ts dist/memfleet.js "$RUNNER_TEMP/node_modules/@anthropic-ai/claude-code-$CLIENT"

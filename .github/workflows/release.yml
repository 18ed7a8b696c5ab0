name: Release
on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  publish:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends git make ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD" && .ci/run
      - run: make check-ports
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: make publish TAG="$GITHUB_REF_NAME"

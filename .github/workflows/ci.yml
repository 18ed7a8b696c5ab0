name: CI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      # Without git, the checkout is an archive, and the packaging tests need a repository.
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD" && .ci/run
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: reports
          path: reports/

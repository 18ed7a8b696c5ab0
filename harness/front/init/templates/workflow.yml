name: ardujig
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates curl git make

      - uses: actions/checkout@v5
        with:
          submodules: recursive

@ARDUJIG@

@TOOLS@

      - name: Build the game
        working-directory: @FOLDER@
        run: sh build-game.sh

      - name: Run the scenarios
        working-directory: @FOLDER@
        run: ardujig test

      # Open index.html in this to see why a scenario failed.
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: reports
          path: @REPORTS@

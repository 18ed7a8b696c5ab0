#!/bin/bash
# Sourced after e2e.sh. Gives $version, and what a GitHub runner gives the action.
# shellcheck disable=SC2154,SC2034 # Shared with e2e.sh, and with the scripts.
version=$("$top/build/ardujig" --version | sed -n '1s/.* //p')
export GITHUB_ACTION_PATH=$top GITHUB_SERVER_URL=file://$scratch REPOSITORY=owner/ardujig REF=main \
  DOWNLOADS='' RUNNER_OS=Linux RUNNER_ARCH=X64 RUNNER_TEMP=$scratch/runner \
  GITHUB_OUTPUT=$scratch/runner/output GITHUB_PATH=$scratch/runner/path

# The shell steps of action.yml, on a fresh runner with nothing in its cache.
run_action() {
  rm -rf "$RUNNER_TEMP"
  mkdir "$RUNNER_TEMP"
  bash -ec "$(sed -n 's/^ *run: //p' "$GITHUB_ACTION_PATH/action.yml")"
}

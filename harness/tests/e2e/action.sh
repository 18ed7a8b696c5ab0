#!/bin/bash
# Runs the shell steps of action.yml and of the release workflow, with a folder for the downloads and
# a stand-in for gh. `make check-ports` has the action build from the sources.
. harness/tests/support/e2e.sh
. harness/tests/support/action.sh

mkdir -p "$scratch/owner/ardujig/releases/download/v$version"
cd "$_"
cp "$top/build/ardujig" ardujig-linux-x86_64
printf '#!/bin/sh\necho for Windows\n' >ardujig-windows-x86_64.exe
sha256sum ardujig-* >SHA256SUMS
downloads=$PWD
log=$scratch/log

REF=v$version run_action >"$log"
has "$log" "^ardujig $version"
cmp "$(cat "$GITHUB_PATH")/ardujig" ardujig-linux-x86_64
has "$GITHUB_OUTPUT" '^key=ardujig-Linux-X64-[0-9-]+$'

RUNNER_OS=Windows DOWNLOADS=file://$downloads run_action >"$log"
cmp "$(cat "$GITHUB_PATH")/ardujig.exe" ardujig-windows-x86_64.exe

REF=v$version RUNNER_ARCH=ARM64 exits 1 run_action >"$log" 2>&1
has "$log" '^::error.*cannot download .*/ardujig-linux-aarch64'
REF=v$version RUNNER_OS=macOS exits 1 run_action >"$log"
has "$log" '^::error.*no binary for macOS'

mkdir "$scratch/tools"
printf '#!/bin/sh\necho "ran gh $*"\n' >"$scratch/tools/gh"
chmod +x "$scratch/tools/gh"
publish() (
  step=$(sed -n 's/^ *run: \(make publish.*\)/\1/p' "$top/.github/workflows/release.yml")
  cd "$top"
  GITHUB_REF_NAME=$1 PATH=$scratch/tools:$PATH bash -c "$step DOWNLOADS=$downloads" >"$log" 2>&1
)
publish "v$version"
has "$log" "^ran gh release create v$version .*SHA256SUMS"
exits 2 publish v0.0.1
has "$log" "The tag is v0.0.1, but the sources are v$version"

echo damage >>ardujig-linux-x86_64
exits 2 publish "v$version"
REF=v$version exits 1 run_action >"$log"
has "$log" '^::error.*does not match its checksum'
[ -z "$(ls -A "$RUNNER_TEMP/ardujig/bin")" ]

echo "action: a release is downloaded, checked and published"

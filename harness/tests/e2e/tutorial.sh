#!/bin/bash
# Follows docs/tutorial.md in an empty folder.
. harness/tests/support/e2e.sh
. harness/tests/support/pages.sh

cd "$scratch"
mkdir scenarios fixtures
ln -s "$top/build" build
follow docs/tutorial.md scenarios/jump.lua

# The page's --update made its own golden, so the scenario must also pass with the committed one.
has scenarios/jump.lua 'matches."../fixtures/jump.png'
cp "$top/fixtures/docs/jump.png" fixtures
ardujig test >output || fail "$(cat output)"
echo "tutorial: every command gave the output shown, and the picture is right"

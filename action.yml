name: ardujig
description: Puts ardujig, the test harness for Arduboy games, on the PATH, and keeps it cached.
branding:
  icon: cpu
  color: purple

inputs:
  downloads:
    description: The URL of a folder with a release's binaries and SHA256SUMS, in place of GitHub's
    default: ''

runs:
  using: composite
  steps:
    - id: name
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/harness/packaging/action/cache-key" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/ardujig
        key: ${{ steps.name.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        DOWNLOADS: ${{ inputs.downloads }}
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/harness/packaging/action/provide" "$RUNNER_TEMP/ardujig"

    # At once, so that it is kept even if the game's tests fail.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/ardujig
        key: ${{ steps.name.outputs.key }}

    - shell: bash
      run: echo "$RUNNER_TEMP/ardujig/bin" >>"$GITHUB_PATH"

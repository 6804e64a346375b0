name: textlayer
description: Checks that the text of PDFs can be trusted, and annotates those where it cannot.

inputs:
  paths:
    description: PDF files, folders or wildcards, one on each line.
    default: .
  config:
    description: The config file. The default is the one at the top of the workspace.
    default: ""
  baseline:
    description: A file from --write-baseline. Only the faults that it does not record are reported.
    default: ""
  profile:
    description: The kind of document or use, such as legal or slides.
    default: ""
  fail-on:
    description: What fails a file (warning, error or never).
    default: ""
  output:
    description: A report file to write in place of annotations, such as textlayer.sarif.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    # -I keeps the workspace, which may hold a stranger's files, off Python's import path.
    - id: install
      name: Install textlayer
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/textlayer"
        bin="$RUNNER_TEMP/textlayer/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/textlayer/Scripts"
        "$bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "command=$bin/textlayer" >> "$GITHUB_OUTPUT"

    # Inputs arrive through the environment, so the shell never reads one as code.
    - id: check
      name: Check the PDFs
      shell: bash
      env:
        TEXTLAYER: ${{ steps.install.outputs.command }}
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        BASELINE: ${{ inputs.baseline }}
        PROFILE: ${{ inputs.profile }}
        FAIL_ON: ${{ inputs.fail-on }}
        OUTPUT: ${{ inputs.output }}
      run: |
        options=(--format=github)
        [ -z "$OUTPUT" ] || options=("--output=$OUTPUT" --no-content)
        [ -z "$CONFIG" ] || options+=("--config=$CONFIG")
        [ -z "$BASELINE" ] || options+=("--baseline=$BASELINE")
        [ -z "$PROFILE" ] || options+=("--profile=$PROFILE")
        [ -z "$FAIL_ON" ] || options+=("--fail-on=$FAIL_ON")
        "$TEXTLAYER" check "${options[@]}" --force-exclude --files-from - <<< "$PATHS"

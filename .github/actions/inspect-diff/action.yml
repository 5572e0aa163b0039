name: suss
description: Shows what a pull request changes at each boundary, in one comment and in annotations.

inputs:
  extract:
    description: Arguments for `suss extract`. Empty runs every read of the project.
    default: ""
  working-directory:
    description: The project's folder.
    default: .
  version:
    description: >-
      `latest` builds suss from this action's own checkout. Otherwise a git ref of the action's repository,
      or a tarball or git URL for npm to install.
    default: latest
  install:
    description: A command that installs the base's dependencies. Empty shares the head's node_modules.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  findings:
    description: Whether the comment also lists the new findings and the impact of each change.
    default: "false"
  artifact-name:
    description: Names the artifact. There is one comment for each name.
    default: suss-diff
  cache:
    description: Whether to keep each commit's summaries for later runs.
    default: "true"
  token:
    description: "Needs `pull-requests: write`."
    default: ${{ github.token }}

outputs:
  changed:
    description: How many units were added, removed or changed.
    value: ${{ steps.compare.outputs.changed }}
  diff:
    description: The path of the full diff.
    value: ${{ steps.compare.outputs.diff }}
  before:
    description: The folder of the base's summaries.
    value: ${{ steps.compare.outputs.before }}
  after:
    description: The folder of the head's summaries.
    value: ${{ steps.compare.outputs.after }}

runs:
  using: composite
  steps:
    - id: prepare
      name: Install suss
      shell: bash
      run: node "$GITHUB_ACTION_PATH/prepare.mjs"
      working-directory: ${{ inputs.working-directory }}
      env:
        SUSS_VERSION: ${{ inputs.version }}
        SUSS_EXTRACT: ${{ inputs.extract }}
        SUSS_REPOSITORY: ${{ github.action_repository || github.repository }}
        SUSS_BASE: ${{ github.event.pull_request.base.sha }}

    - name: Restore the base's summaries
      if: inputs.cache == 'true' && steps.prepare.outputs.base != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.stored }}
        key: ${{ steps.prepare.outputs.key }}-${{ steps.prepare.outputs.base }}

    - id: compare
      name: Read and compare
      shell: bash
      run: node "$GITHUB_ACTION_PATH/compare.mjs"
      working-directory: ${{ inputs.working-directory }}
      env:
        SUSS_BIN: ${{ steps.prepare.outputs.bin }}
        SUSS_STORED: ${{ steps.prepare.outputs.stored }}
        SUSS_BASE: ${{ steps.prepare.outputs.base }}
        SUSS_EXTRACT: ${{ inputs.extract }}
        SUSS_INSTALL: ${{ inputs.install }}
        SUSS_FINDINGS: ${{ inputs.findings }}

    - name: Keep this commit's summaries
      if: inputs.cache == 'true' && steps.prepare.outputs.base == ''
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.stored }}
        key: ${{ steps.prepare.outputs.key }}-${{ github.sha }}

    - name: Upload the summaries and the diff
      if: steps.prepare.outputs.base != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.compare.outputs.folder }}
        overwrite: true

    # Last, because a fork's token cannot write.
    - name: Comment
      if: inputs.comment == 'true' && steps.prepare.outputs.base != ''
      shell: bash
      run: node "$GITHUB_ACTION_PATH/comment.mjs"
      env:
        SUSS_TOKEN: ${{ inputs.token }}
        SUSS_NAME: ${{ inputs.artifact-name }}
        SUSS_PULL_REQUEST: ${{ github.event.pull_request.number }}
        SUSS_BODY: ${{ steps.compare.outputs.body }}
        SUSS_HAS_NEWS: ${{ steps.compare.outputs.news }}

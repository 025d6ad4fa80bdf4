name: kubemodel
description: Check what a repository deploys as kube-apiserver would, and annotate the lines that are wrong
inputs:
  release:
    description: The address of a release's files. Without it, cargo builds the action's own revision
    default: ""
  arguments:
    description: The paths and flags for `kubemodel validate`, separated by white space
    default: . --render
  since:
    description: The revision of which this is an update. If it is empty, every object is checked as new
    default: ${{ github.event.pull_request.base.sha }}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        RELEASE: ${{ inputs.release }}
      run: |
        "$GITHUB_ACTION_PATH/integrations/install" "$RELEASE" "$RUNNER_TEMP/kubemodel"
        echo "$RUNNER_TEMP/kubemodel/bin" >> "$GITHUB_PATH"
    - shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        SINCE: ${{ inputs.since }}
      run: |
        read -r -d '' -a arguments <<< "$ARGUMENTS" || true
        if [ -n "$SINCE" ]; then
          git cat-file -e "$SINCE^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin -- "$SINCE"
          arguments+=("--since=$SINCE")
        fi
        kubemodel validate --output github "${arguments[@]}"

name: @NAME@

on: [push, pull_request]

permissions:
  contents: read

env:
  # The boundcert that checks this project: a git URL, and the full hash of a commit there.
  BOUNDCERT_SOURCE: @SOURCE@
  BOUNDCERT_REVISION: @REVISION@

defaults:
  run:
    shell: bash
    # The folder that holds models/ and proofs/.
    working-directory: @FOLDER@

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the summary needs the commit to compare with
          persist-credentials: false

      - name: Restore boundcert
        id: cache
        uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/boundcert
          key: boundcert-${{ runner.os }}-${{ runner.arch }}-${{ env.BOUNDCERT_REVISION }}

      - name: Install boundcert
        id: install
        working-directory: ${{ runner.temp }} # away from the project's own Cargo settings
        run: |
          if [[ -z $BOUNDCERT_SOURCE || ! $BOUNDCERT_REVISION =~ ^[0-9a-fA-F]{40}$ ]]; then
            echo "::error::Set BOUNDCERT_SOURCE to a git URL of boundcert, and BOUNDCERT_REVISION" \
              "to the full hash of a commit there, at the top of this workflow."
            exit 1
          fi
          # A binary from the cache may have been built on a newer system, and not start here.
          if ! boundcert/bin/boundcert --version 2>/dev/null; then
            cargo install --locked --force --root boundcert \
              --git "$BOUNDCERT_SOURCE" --rev "$BOUNDCERT_REVISION" boundcert
          fi
          echo "$PWD/boundcert/bin" >>"$GITHUB_PATH"

      # Before the check, so that a model that fails does not cost another build.
      - name: Cache boundcert
        if: ${{ steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v6
        with:
          path: ${{ runner.temp }}/boundcert
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Check the models and their certificates
        run: boundcert check --locked --deny-warnings

      - name: Summarise what changed
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        env:
          BEFORE: ${{ github.event.before }}
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          base=
          if [[ $GITHUB_EVENT_NAME == pull_request ]]; then
            base=HEAD^1 # HEAD merges the pull request into this commit
          elif git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
            base=$BEFORE
          elif [[ $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
            # A new or rewritten branch, or a tag.
            base=$(git merge-base HEAD "refs/remotes/origin/$DEFAULT_BRANCH" 2>/dev/null || true)
          fi
          if [[ -z $base ]]; then
            echo $'There is no earlier commit to compare with.\n' >>"$GITHUB_STEP_SUMMARY"
            base=$(git -c user.name=none -c user.email=none commit-tree -m empty "$(git mktree </dev/null)")
          fi
          # Exit code 1 only says that results differ.
          boundcert diff --git "$base" --format markdown >>"$GITHUB_STEP_SUMMARY" || [[ $? == 1 ]]

      - name: Write the report
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: boundcert report -o "$RUNNER_TEMP/report.html"

      - name: Keep the report
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: boundcert-report
          path: ${{ runner.temp }}/report.html

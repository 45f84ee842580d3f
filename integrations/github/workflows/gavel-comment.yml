# After a maintainer's /gavel comment, the verdict is given again from the same replies.
name: gavel comment

on:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  rerun:
    # This only saves a runner. The Action checks the commenter's role.
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/gavel ')
    runs-on: ubuntu-latest
    timeout-minutes: 35
    concurrency: gavel-comment-${{ github.event.issue.number }}
    permissions:
      actions: write
      checks: read
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/gavel/integrations/github
        with:
          command: rerun

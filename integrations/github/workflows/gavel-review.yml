# Reviewers run side by side, and one job turns their replies into a verdict. Require the check "verdict".
#
# pull_request_target runs the default branch's copy of this file with secrets, for forks too. That is safe only
# while no step checks out or runs the change: gavel reads it as data.
name: gavel review

on:
  pull_request_target:
    # An edit can change the base branch, or the description, which is the reviewers' brief.
    types: [opened, edited, synchronize, reopened]

permissions: {}

concurrency:
  group: gavel-review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  ask:
    name: ask ${{ matrix.reviewer }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        include:
          - reviewer: correctness
            focus: Wrong results, crashes and lost data.
          - reviewer: security
            focus: Injection, access control and leaked secrets.
          - reviewer: brief-conformance
            focus: Whether the change does what its brief asks, and no more.
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: npm install --global @anthropic-ai/claude-code
      - uses: ./.github/actions/gavel/integrations/github
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          FOCUS: ${{ matrix.focus }}
        with:
          command: ask
          reviewer: ${{ matrix.reviewer }}
          run: >-
            claude -p --safe-mode --restricted --strict-mcp-config --tools "" --output-format json
            --append-system-prompt "Your focus: $FOCUS"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gavel-reply-${{ matrix.reviewer }}
          path: ${{ runner.temp }}/gavel-replies
          overwrite: true

  verdict:
    needs: ask
    # A skipped job counts as a passed check, so this one runs whatever became of the reviewers.
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - if: always()
        uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: always()
        uses: actions/download-artifact@v4
        with:
          pattern: gavel-reply-*
          merge-multiple: true
          path: ${{ runner.temp }}/gavel-replies
      - if: always()
        id: gavel
        uses: ./.github/actions/gavel/integrations/github
        with:
          command: review
          expect: correctness,security,brief-conformance
          previous: gavel-record-${{ github.event.pull_request.number }}
      - if: always() && steps.gavel.outputs.record != ''
        uses: actions/upload-artifact@v4
        with:
          name: gavel-record-${{ github.event.pull_request.number }}
          path: ${{ steps.gavel.outputs.record }}
          overwrite: true

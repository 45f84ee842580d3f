# gavel reviews each pull request, and gates bug fixes. Require the checks "gavel" and "gate".
name: gavel

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  issue_comment:
    types: [created]
  merge_group:
  push:
    paths: [.github/actions/gavel/**]

permissions:
  contents: read

jobs:
  # It sets the commit status "gavel". Labels and new wording ask no reviewer again.
  # A fork's pull request gets no secrets, so it waits for a maintainer to comment "/gavel review".
  review:
    if: >-
      github.event_name == 'merge_group' ||
      github.event.issue.pull_request && startsWith(github.event.comment.body, '/gavel ') ||
      github.event.pull_request.head.repo.full_name == github.repository &&
      (github.event.changes.base || contains(fromJSON('["opened", "synchronize", "reopened"]'), github.event.action))
    runs-on: ubuntu-latest
    timeout-minutes: 40
    concurrency:
      group: gavel-${{ github.event.pull_request.number || github.event.issue.number || github.sha }}
      cancel-in-progress: ${{ github.event.action == 'synchronize' }}
    permissions:
      contents: read
      issues: write # to make the label gavel-had-blocker
      pull-requests: write
      statuses: write
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 0, persist-credentials: false}
      # gavel itself comes from the default branch, never from the change.
      - uses: actions/checkout@v7
        with: &judge
          ref: ${{ github.event.repository.default_branch }}
          path: .gavel/work/judge
          sparse-checkout: .github/actions/gavel
          persist-credentials: false
      - run: npm install --global @anthropic-ai/claude-code
      # Install here what the linters and tests in .gavel.yaml need.
      - uses: ./.gavel/work/judge/.github/actions/gavel/integrations/github
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        with:
          command: ci
          args: --checkout

  # It has no secret, so it may run the change's tests: add the line --prove to args.
  gate:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with: {fetch-depth: 0, persist-credentials: false}
      - uses: actions/checkout@v7
        with: *judge
      - uses: ./.gavel/work/judge/.github/actions/gavel/integrations/github
        with:
          command: gate
          args: --format=github

  # Pull requests share only the default branch's cache, so a new version of gavel is built there.
  build:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: *judge
      - uses: ./.gavel/work/judge/.github/actions/gavel/integrations/github
        with:
          command: --version

# The gate, with proof that a fix's test fails without it. Use this in place of gavel-gate.yml.
#
# It runs the change's code, so it is on pull_request, with a token that only reads. Give it no secret.
name: gavel gate

on:
  pull_request:
    types: [opened, edited, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: gavel-prove-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # gavel is built from the base. It makes its own temporary trees of the change.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
      # Install what the project's tests need here.
      - uses: ./.github/actions/gavel/integrations/github
        with:
          command: gate
          args: --prove

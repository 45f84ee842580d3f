# A bug fix must answer for its failure class. Require the check "gate".
#
# pull_request_target runs the default branch's copy of this file and of gavel. No step may check out or run the change.
name: gavel gate

on:
  pull_request_target:
    # The title, the description and the labels decide what is a fix.
    types: [opened, edited, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: gavel-gate-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/gavel/integrations/github
        with:
          command: gate

name: gavel
description: Ask a reviewer, merge the replies into one verdict, or gate a bug fix. It never checks out the change.

inputs:
  command:
    description: ask, review, gate or rerun.
    required: true
  binary:
    description: The path of a gavel program. By default, gavel is built with Go from this Action's own checkout.
  token:
    description: The token that fetches the change, and reads and writes comments.
    default: ${{ github.token }}
  args:
    description: More arguments for gavel packet, gavel review or gavel gate, one on each line.
  replies:
    description: The directory that ask writes to and review reads.
    default: ${{ runner.temp }}/gavel-replies
  reviewer:
    description: For ask, the reviewer's name.
  run:
    description: For ask, a shell command that reads a packet on standard input and prints a review.
  expect:
    description: For review, the reviewers that must answer, with commas between them.
  previous:
    description: For review, the name of the artifact that earlier rounds on this pull request saved the record output as.
  comment:
    description: For review, whether to keep a comment on the pull request.
    default: "true"
  commenter:
    description: For review, the login that the token comments as. Only its comments are ever updated.
    default: github-actions[bot]
  roles:
    description: For review and rerun, the repository roles that may override and dismiss, with commas between them.
    default: admin,maintain,write
  allow-author:
    description: For review and rerun, whether a pull request's own author may override and dismiss.
    default: "false"
  workflow:
    description: For rerun, the file name of the review workflow.
    default: gavel-review.yml
  job:
    description: For rerun, the name of the job that gives the verdict.
    default: verdict

outputs:
  verdict:
    description: ALLOW, WARN, BLOCK or NOT_PROVEN. It is empty when gavel could not judge.
    value: ${{ steps.gavel.outputs.verdict }}
  record:
    description: The directory that holds the recorded run, and any rulings made by comment.
    value: ${{ steps.gavel.outputs.record }}

runs:
  using: composite
  steps:
    - id: gavel
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh"
      env:
        GAVEL_COMMAND: ${{ inputs.command }}
        GAVEL_BINARY: ${{ inputs.binary }}
        GAVEL_TOKEN: ${{ inputs.token }}
        GAVEL_ARGS: ${{ inputs.args }}
        GAVEL_REPLIES: ${{ inputs.replies }}
        GAVEL_REVIEWER: ${{ inputs.reviewer }}
        GAVEL_RUN: ${{ inputs.run }}
        GAVEL_EXPECT: ${{ inputs.expect }}
        GAVEL_PREVIOUS: ${{ inputs.previous }}
        GAVEL_COMMENT: ${{ inputs.comment }}
        GAVEL_COMMENTER: ${{ inputs.commenter }}
        GAVEL_ROLES: ${{ inputs.roles }}
        GAVEL_ALLOW_AUTHOR: ${{ inputs.allow-author }}
        GAVEL_WORKFLOW: ${{ inputs.workflow }}
        GAVEL_JOB: ${{ inputs.job }}

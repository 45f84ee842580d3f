reviewers:
  correctness:
  security:

registry:
  laws: docs/LAWS.md
  prove:
    command: [go, test, -json, "./{dir}", -run, "{pattern}"]
    report: go-test-json

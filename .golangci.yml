version: "2"
run:
  # Otherwise a run fails while any other is under way on the machine.
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    revive:
      rules:
      - name: exported
        arguments: [disableStutteringCheck]
      - name: package-comments
      - name: context-as-argument
      - name: error-naming
      - name: error-return
      - name: receiver-naming
      - name: unreachable-code
    staticcheck:
      # Rules read as prose because they import the shared checks with a dot.
      dot-import-whitelist: [github.com/kubevet/kubevet/validation]
      # The default checks, less one that asks to hide the name of an embedded field.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
  exclusions:
    presets: [std-error-handling]
    rules:
    # The server still has rules for the deprecated fields of its API, so kubevet has to name them.
    - linters: [staticcheck]
      text: "SA1019"
      path: ^(types|validation|strategy|fuzz)/
    # A block of aliases has one comment; each type's documentation is in k8s.io/api.
    - linters: [revive]
      text: "comment on exported type"
      path: ^types/[a-z]+/v
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

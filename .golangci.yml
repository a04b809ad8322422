version: "2"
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
  exclusions:
    presets: [std-error-handling]
    rules:
    # The server still has rules for the deprecated fields of its API, so kubevet has to name them.
    - linters: [staticcheck]
      text: "SA1019"
      path: ^(types|validation|strategy|fuzz)/
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: receiver-naming
        - name: indent-error-flow
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
    depguard:
      rules:
        only-fig-draws:
          files: ["$all", "!$test", "!**/nnlib/fig/**"]
          deny:
            - {pkg: gonum.org/v1/plot, desc: only fig imports plot}
        only-nb-talks-to-gonb:
          files: ["$all", "!$test", "!**/nnlib/nb/**", "!**/internal/kernel/front/**"]
          deny:
            - {pkg: github.com/janpfeifer/gonb, desc: only nb and the front import gonbui}
        networks-need-only-gonum:
          files: ["**/nnlib/*.go", "**/nnlib/sheet/**", "**/nnlib/internal/**", "!$test"]
          deny:
            - {pkg: github.com/go-gota/gota, desc: a plain program must not link gota}
        nb-links-no-figures:
          files: ["**/nnlib/nb/**", "!$test"]
          deny:
            - {pkg: github.com/nnlab-go/nnlab/nnlib/fig, desc: a cell without a figure must link fast}
        command-is-apart-from-nnlib:
          files: ["${base-path}/cmd/**", "${base-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/nnlab-go/nnlab/nnlib, desc: the command runs notebooks and trains nothing itself}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

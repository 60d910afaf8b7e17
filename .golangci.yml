version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
  exclusions:
    generated: lax
    presets:
      - std-error-handling
    rules:
      # nhooyr.io/websocket is the owner's choice. It is frozen and marked
      # deprecated in favour of its continuation, github.com/coder/websocket.
      - path: hub/internal/plumbing/socket/|docs/bot/
        linters: [staticcheck]
        text: "SA1019: .*(websocket|coder)"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

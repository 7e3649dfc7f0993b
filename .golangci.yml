version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        sessioncore:
          list-mode: strict
          files: ["**/sessioncore/**", "!$test"]
          allow:
            - $gostd
            - github.com/pierrec/lz4/v4
            - google.golang.org/protobuf
            - github.com/tickhall/tickhall/sessioncore
            - github.com/tickhall/tickhall/internal/base/engine
            - github.com/tickhall/tickhall/internal/base/limit
            - github.com/tickhall/tickhall/internal/base/saved
            - github.com/tickhall/tickhall/internal/base/rope
            - github.com/tickhall/tickhall/internal/base/untyped
        sessioncore-has-no-io:
          files: ["**/sessioncore/**", "!$test"]
          deny:
            - {pkg: net, desc: bytes are arguments in sessioncore}
            - {pkg: os, desc: bytes are arguments in sessioncore}
            - {pkg: crypto/rand, desc: randomness comes from the match's seed}
        # The engine imports one way: codec1 and store, then replicate, then sessioncore itself.
        codec1:
          list-mode: lax
          files: ["${config-path}/sessioncore/internal/codec1/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base/rope
            - github.com/tickhall/tickhall/sessioncore/internal/bitio
            - github.com/tickhall/tickhall/sessioncore/internal/pack
            - github.com/tickhall/tickhall/sessioncore/internal/schema
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: a codec knows only rows and bits}
        codec2:
          list-mode: lax
          files: ["${config-path}/sessioncore/internal/codec2/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/sessioncore/internal/bitio
            - github.com/tickhall/tickhall/sessioncore/internal/codec1
            - github.com/tickhall/tickhall/sessioncore/internal/schema
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: a codec knows only rows and bits}
        store:
          list-mode: lax
          files: ["${config-path}/sessioncore/internal/store/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base/rope
            - github.com/tickhall/tickhall/sessioncore/geom
            - github.com/tickhall/tickhall/sessioncore/internal/corev1
            - github.com/tickhall/tickhall/sessioncore/internal/fifo
            - github.com/tickhall/tickhall/sessioncore/internal/schema
            - github.com/tickhall/tickhall/sessioncore/internal/store
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: the store knows no connection and no protocol}
        replicate:
          list-mode: lax
          files: ["${config-path}/sessioncore/internal/replicate/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/sessioncore/geom
            - github.com/tickhall/tickhall/internal/base/rope
            - github.com/tickhall/tickhall/sessioncore/internal/bitio
            - github.com/tickhall/tickhall/sessioncore/internal/clock
            - github.com/tickhall/tickhall/sessioncore/internal/codec1
            - github.com/tickhall/tickhall/sessioncore/internal/codec2
            - github.com/tickhall/tickhall/sessioncore/internal/corev1
            - github.com/tickhall/tickhall/sessioncore/internal/fifo
            - github.com/tickhall/tickhall/sessioncore/internal/schema
            - github.com/tickhall/tickhall/sessioncore/internal/store$
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: replication reads the store and knows no game code}
        clientsdk:
          files: ["**/clientsdk/**", "!$test"]
          deny:
            - {pkg: go.etcd.io, desc: a game client never talks to etcd}
            - {pkg: github.com/prometheus, desc: a game client exports no metrics}
            - {pkg: github.com/tickhall/tickhall/services, desc: a game client links no service}
            - {pkg: github.com/tickhall/tickhall/internal/fleet/registry, desc: a game client never talks to etcd}
            - {pkg: github.com/tickhall/tickhall/examples, desc: the SDK serves any game}
        session:
          files: ["**/services/session/**", "!$test"]
          deny:
            - {pkg: github.com/tickhall/tickhall/services/lobby, desc: a running match needs no lobby}
            - {pkg: github.com/tickhall/tickhall/examples, desc: a session process serves any game}
            - {pkg: github.com/tickhall/tickhall/clientsdk, desc: what both ends need is in internal}
        lobby:
          files: ["**/services/lobby/**", "!$test"]
          deny:
            - {pkg: github.com/tickhall/tickhall/sessioncore, desc: the lobby knows no game code}
            - {pkg: github.com/tickhall/tickhall/examples, desc: the lobby knows no game code}
        internal:
          files: ["${config-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/tickhall/tickhall/services/, desc: internal is what the services build on}
            - {pkg: github.com/tickhall/tickhall/examples, desc: internal serves any game}
        # The groups of internal/ import one way: base, then net, then match and fleet, then matchmaker and bind.
        base:
          list-mode: lax
          files: ["${config-path}/internal/base/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: base builds on nothing}
        rating:
          list-mode: lax
          files: ["${config-path}/internal/rating/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/rating
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: a rating is a pure function of results}
        net:
          list-mode: lax
          files: ["${config-path}/internal/net/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/net
            - github.com/tickhall/tickhall/proto
            - github.com/tickhall/tickhall/sessioncore
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: net knows neither matches nor the fleet}
        match:
          list-mode: lax
          files: ["${config-path}/internal/match/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/net
            - github.com/tickhall/tickhall/internal/match
            - github.com/tickhall/tickhall/proto
            - github.com/tickhall/tickhall/sessioncore
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: a hosting player runs matches with no fleet}
        fleet:
          list-mode: lax
          files: ["${config-path}/internal/fleet/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/net
            - github.com/tickhall/tickhall/internal/fleet
            - github.com/tickhall/tickhall/proto
            - github.com/tickhall/tickhall/internal/rating$
            - github.com/tickhall/tickhall/services$
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: the lobby builds on fleet and knows no game code}
        matchmaker:
          list-mode: lax
          files: ["${config-path}/internal/matchmaker/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/fleet/registry
            - github.com/tickhall/tickhall/internal/matchmaker
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: matching is a pure function}
        bind:
          list-mode: lax
          files: ["${config-path}/internal/bind/**", "!$test"]
          allow:
            - github.com/tickhall/tickhall/internal/base
            - github.com/tickhall/tickhall/internal/net
            - github.com/tickhall/tickhall/internal/bind
            - github.com/tickhall/tickhall/proto
            - github.com/tickhall/tickhall/sessioncore
            - github.com/tickhall/tickhall/clientsdk
          deny:
            - {pkg: github.com/tickhall/tickhall/, desc: a binding links no server}
        testkit:
          files: ["$all", "!$test", "!${config-path}/internal/testkit/**", "!${config-path}/bench/**"]
          deny:
            - {pkg: github.com/tickhall/tickhall/internal/testkit, desc: it is for tests and benchmarks}
        examples:
          files: ["**/examples/**", "!$test"]
          deny:
            - {pkg: github.com/tickhall/tickhall/internal, desc: an example uses the public API alone}
  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      # docs/authors/guide.md is the commentary on this code.
      - {path: ^examples/guide/, linters: [revive], text: should have comment}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true

# Prometheus alert rules. docs/operators/operations.md says what to do about each.
groups:
  - name: tickhall
    rules:
      - alert: TickhallNoLobby
        expr: absent(tickhall_lobby_ready == 1)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No lobby replica is ready, so nobody can queue."}
      - alert: TickhallLobbyCutOff
        expr: tickhall_lobby_ready == 0
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "A lobby replica has lost contact with etcd."}
      - alert: TickhallLobbyErrors
        expr: |
          sum by (namespace) (rate(tickhall_lobby_calls_total{code=~"Unavailable|Internal|Unknown|DataLoss"}[5m]))
            / sum by (namespace) (rate(tickhall_lobby_calls_total[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Over 5% of the lobby's calls fail."}
      - alert: TickhallNoSessionProcess
        expr: max by (namespace) (tickhall_fleet_processes) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No session process takes matches."}
      - alert: TickhallSeatsRunningOut
        expr: max by (namespace) (tickhall_fleet_demand_seats) / max by (namespace) (tickhall_fleet_seats) > 0.9
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Demand is over 90% of the fleet's seats."}
      - alert: TickhallLongWaits
        expr: max by (namespace, queue) (tickhall_queue_longest_wait_seconds) > 180
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A queue keeps players waiting for over three minutes."}
      - alert: TickhallPlacementFailing
        expr: sum by (namespace) (increase(tickhall_lobby_placement_failures_total{reason="given_up"}[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Matches are made and then find no session process."}
      - alert: TickhallMatchesLost
        expr: sum by (namespace) (increase(tickhall_lobby_lost_matches_total[15m])) > 0
        labels: {severity: critical}
        annotations: {summary: "Matches were lost with their session process."}
      - alert: TickhallMatchesCrashing
        expr: sum by (namespace) (increase(tickhall_session_matches_ended_total{outcome="crashed"}[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Game code has panicked or hung."}
      - alert: TickhallRecoveries
        expr: sum by (namespace) (increase(tickhall_session_recoveries_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A session process died, and its matches were recovered."}
      - alert: TickhallHandoffsFailing
        expr: sum by (namespace) (increase(tickhall_session_failed_handoffs_total[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A draining process cannot hand its matches off."}
      - alert: TickhallMatchesUnprotected
        expr: tickhall_session_unprotected_matches > 0 unless tickhall_session_draining == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Matches have no standby, and would be lost in a crash."}
      - alert: TickhallTicksLate
        expr: rate(tickhall_session_late_ticks_total[5m]) / rate(tickhall_session_tick_seconds_count[5m]) > 0.01
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Over 1% of a process's ticks are a whole tick late."}
      - alert: TickhallPacketLoss
        expr: |
          rate(tickhall_session_lost_packets_total[5m]) / rate(tickhall_session_sent_packets_total[5m]) > 0.05
            and tickhall_session_players >= 10
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Over 5% of a process's packets to its players are lost."}
      - alert: TickhallEtcdSlow
        expr: histogram_quantile(0.99, sum by (namespace, le) (rate(tickhall_etcd_call_seconds_bucket{method=~"Txn|Range"}[5m]))) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "One call to etcd in a hundred takes over 250 ms."}
      - alert: TickhallEtcdFilling
        expr: etcd_mvcc_db_total_size_in_use_in_bytes / etcd_server_quota_backend_bytes > 0.8
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "An etcd member has used over 80% of its quota."}
      - alert: TickhallResultsDropped
        expr: sum by (namespace) (increase(tickhall_lobby_dropped_results_total[1h])) > 0
        labels: {severity: warning}
        annotations: {summary: "The oldest results were deleted early, to keep room in etcd for matches."}
      - alert: TickhallStoreAway
        expr: tickhall_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "A lobby replica cannot use its store."}
      - alert: TickhallChangesUnsaved
        expr: tickhall_session_unsaved_changes > 0 and on (namespace) sum by (namespace) (rate(tickhall_store_transaction_seconds_count{kind="write"}[2m])) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Changes to saved data wait in a session process, and nothing is being written."}
      - alert: TickhallMatchesUnstored
        expr: max by (namespace) (tickhall_fleet_unstored_matches) > 0 and sum by (namespace) (rate(tickhall_lobby_stored_matches_total[2m])) == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Finished matches wait for the store, and none is reaching it."}
      - alert: TickhallLobbyFilling
        expr: tickhall_lobby_watches / tickhall_lobby_max_watches > 0.8
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "A lobby replica holds over 80% of the waiting players that it can."}
      - alert: TickhallGatewayFilling
        expr: tickhall_gateway_tunnels / tickhall_gateway_max_tunnels > 0.8
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "A gateway carries over 80% of the players that it can."}

# For `promtool test rules`. Each alert has a case in which it fires, and a near miss in which it does not.
rule_files: [alerts.yaml]
tests:
  - name: TickhallNoLobby fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_ready{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - alertname: TickhallNoLobby
        eval_time: 20m
        exp_alerts: [{exp_labels: {severity: critical}, exp_annotations: {summary: "No lobby replica is ready, so nobody can queue."}}]
  - name: TickhallNoLobby stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_ready{namespace="a",pod="p"}', values: 0+0x30}
      - {series: 'tickhall_lobby_ready{namespace="a",pod="q"}', values: 1+0x30}
    alert_rule_test:
      - {alertname: TickhallNoLobby, eval_time: 20m, exp_alerts: []}
  - name: TickhallLobbyCutOff fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_ready{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - alertname: TickhallLobbyCutOff
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "A lobby replica has lost contact with etcd."}}]
  - name: TickhallLobbyCutOff stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_ready{namespace="a",pod="p"}', values: 1+0x30}
    alert_rule_test:
      - {alertname: TickhallLobbyCutOff, eval_time: 20m, exp_alerts: []}
  - name: TickhallLobbyErrors fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_calls_total{namespace="a",pod="p",code="OK"}', values: 0+90x30}
      - {series: 'tickhall_lobby_calls_total{namespace="a",pod="p",code="Unavailable"}', values: 0+10x30}
    alert_rule_test:
      - alertname: TickhallLobbyErrors
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "Over 5% of the lobby's calls fail."}}]
  - name: TickhallLobbyErrors stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_calls_total{namespace="a",pod="p",code="OK"}', values: 0+90x30}
      - {series: 'tickhall_lobby_calls_total{namespace="a",pod="p",code="NotFound"}', values: 0+50x30}
      - {series: 'tickhall_lobby_calls_total{namespace="a",pod="p",code="Unavailable"}', values: 0+1x30}
    alert_rule_test:
      - {alertname: TickhallLobbyErrors, eval_time: 20m, exp_alerts: []}
  - name: TickhallNoSessionProcess fires
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_processes{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - alertname: TickhallNoSessionProcess
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: critical}, exp_annotations: {summary: "No session process takes matches."}}]
  - name: TickhallNoSessionProcess stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_processes{namespace="a",pod="p"}', values: 1+0x30}
    alert_rule_test:
      - {alertname: TickhallNoSessionProcess, eval_time: 20m, exp_alerts: []}
  - name: TickhallSeatsRunningOut fires
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_demand_seats{namespace="a",pod="p"}', values: 95+0x30}
      - {series: 'tickhall_fleet_seats{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - alertname: TickhallSeatsRunningOut
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "Demand is over 90% of the fleet's seats."}}]
  - name: TickhallSeatsRunningOut stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_demand_seats{namespace="a",pod="p"}', values: 80+0x30}
      - {series: 'tickhall_fleet_demand_seats{namespace="a",pod="q"}', values: 80+0x30}
      - {series: 'tickhall_fleet_seats{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - {alertname: TickhallSeatsRunningOut, eval_time: 20m, exp_alerts: []}
  - name: TickhallLongWaits fires
    interval: 1m
    input_series:
      - {series: 'tickhall_queue_longest_wait_seconds{namespace="a",pod="p",queue="duel"}', values: 200+0x30}
    alert_rule_test:
      - alertname: TickhallLongWaits
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, queue: duel, severity: warning}, exp_annotations: {summary: "A queue keeps players waiting for over three minutes."}}]
  - name: TickhallLongWaits stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_queue_longest_wait_seconds{namespace="a",pod="p",queue="duel"}', values: 60+0x30}
    alert_rule_test:
      - {alertname: TickhallLongWaits, eval_time: 20m, exp_alerts: []}
  - name: TickhallPlacementFailing fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_placement_failures_total{namespace="a",pod="p",reason="given_up"}', values: 0+1x30}
    alert_rule_test:
      - alertname: TickhallPlacementFailing
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "Matches are made and then find no session process."}}]
  - name: TickhallPlacementFailing stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_placement_failures_total{namespace="a",pod="p",reason="refused"}', values: 0+1x30}
      - {series: 'tickhall_lobby_placement_failures_total{namespace="a",pod="p",reason="given_up"}', values: 4+0x30}
    alert_rule_test:
      - {alertname: TickhallPlacementFailing, eval_time: 20m, exp_alerts: []}
  - name: TickhallMatchesLost fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_lost_matches_total{namespace="a",pod="p"}', values: 0+0x12 1+0x18}
    alert_rule_test:
      - alertname: TickhallMatchesLost
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: critical}, exp_annotations: {summary: "Matches were lost with their session process."}}]
  - name: TickhallMatchesLost stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_lost_matches_total{namespace="a",pod="p"}', values: 3+0x30}
    alert_rule_test:
      - {alertname: TickhallMatchesLost, eval_time: 20m, exp_alerts: []}
  - name: TickhallMatchesCrashing fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_matches_ended_total{namespace="a",pod="p",outcome="crashed"}', values: 0+0x12 1+0x18}
    alert_rule_test:
      - alertname: TickhallMatchesCrashing
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "Game code has panicked or hung."}}]
  - name: TickhallMatchesCrashing stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_matches_ended_total{namespace="a",pod="p",outcome="finished"}', values: 0+9x30}
    alert_rule_test:
      - {alertname: TickhallMatchesCrashing, eval_time: 20m, exp_alerts: []}
  - name: TickhallRecoveries fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_recoveries_total{namespace="a",pod="p"}', values: 0+0x12 1+0x18}
    alert_rule_test:
      - alertname: TickhallRecoveries
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "A session process died, and its matches were recovered."}}]
  - name: TickhallRecoveries stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_recoveries_total{namespace="a",pod="p"}', values: 3+0x30}
    alert_rule_test:
      - {alertname: TickhallRecoveries, eval_time: 20m, exp_alerts: []}
  - name: TickhallHandoffsFailing fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_failed_handoffs_total{namespace="a",pod="p"}', values: 0+2x30}
    alert_rule_test:
      - alertname: TickhallHandoffsFailing
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "A draining process cannot hand its matches off."}}]
  - name: TickhallHandoffsFailing stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_failed_handoffs_total{namespace="a",pod="p"}', values: 0+0x17 1+0x13}
    alert_rule_test:
      - {alertname: TickhallHandoffsFailing, eval_time: 20m, exp_alerts: []}
  - name: TickhallMatchesUnprotected fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_unprotected_matches{namespace="a",pod="p"}', values: 2+0x30}
      - {series: 'tickhall_session_draining{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - alertname: TickhallMatchesUnprotected
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "Matches have no standby, and would be lost in a crash."}}]
  - name: TickhallMatchesUnprotected stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_unprotected_matches{namespace="a",pod="p"}', values: 2+0x30}
      - {series: 'tickhall_session_draining{namespace="a",pod="p"}', values: 1+0x30}
    alert_rule_test:
      - {alertname: TickhallMatchesUnprotected, eval_time: 20m, exp_alerts: []}
  - name: TickhallTicksLate fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_late_ticks_total{namespace="a",pod="p"}', values: 0+100x30}
      - {series: 'tickhall_session_tick_seconds_count{namespace="a",pod="p"}', values: 0+3600x30}
    alert_rule_test:
      - alertname: TickhallTicksLate
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "Over 1% of a process's ticks are a whole tick late."}}]
  - name: TickhallTicksLate stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_late_ticks_total{namespace="a",pod="p"}', values: 0+10x30}
      - {series: 'tickhall_session_tick_seconds_count{namespace="a",pod="p"}', values: 0+3600x30}
    alert_rule_test:
      - {alertname: TickhallTicksLate, eval_time: 20m, exp_alerts: []}
  - name: TickhallPacketLoss fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_lost_packets_total{namespace="a",pod="p"}', values: 0+100x30}
      - {series: 'tickhall_session_sent_packets_total{namespace="a",pod="p"}', values: 0+1000x30}
      - {series: 'tickhall_session_players{namespace="a",pod="p"}', values: 40+0x30}
    alert_rule_test:
      - alertname: TickhallPacketLoss
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "Over 5% of a process's packets to its players are lost."}}]
  - name: TickhallPacketLoss stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_lost_packets_total{namespace="a",pod="p"}', values: 0+100x30}
      - {series: 'tickhall_session_sent_packets_total{namespace="a",pod="p"}', values: 0+1000x30}
      - {series: 'tickhall_session_players{namespace="a",pod="p"}', values: 2+0x30}
    alert_rule_test:
      - {alertname: TickhallPacketLoss, eval_time: 20m, exp_alerts: []}
  - name: TickhallEtcdSlow fires
    interval: 1m
    input_series:
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="0.25"}', values: 0+90x30}
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="0.5"}', values: 0+100x30}
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="+Inf"}', values: 0+100x30}
    alert_rule_test:
      - alertname: TickhallEtcdSlow
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "One call to etcd in a hundred takes over 250 ms."}}]
  - name: TickhallEtcdSlow stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="0.25"}', values: 0+100x30}
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="0.5"}', values: 0+100x30}
      - {series: 'tickhall_etcd_call_seconds_bucket{namespace="a",pod="p",method="Txn",le="+Inf"}', values: 0+100x30}
    alert_rule_test:
      - {alertname: TickhallEtcdSlow, eval_time: 20m, exp_alerts: []}
  - name: TickhallEtcdFilling fires
    interval: 1m
    input_series:
      - {series: 'etcd_mvcc_db_total_size_in_use_in_bytes{namespace="a",pod="p"}', values: 90+0x30}
      - {series: 'etcd_server_quota_backend_bytes{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - alertname: TickhallEtcdFilling
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "An etcd member has used over 80% of its quota."}}]
  - name: TickhallEtcdFilling stays quiet
    interval: 1m
    input_series:
      - {series: 'etcd_mvcc_db_total_size_in_bytes{namespace="a",pod="p"}', values: 84+0x30} # the file keeps its size when data is deleted
      - {series: 'etcd_mvcc_db_total_size_in_use_in_bytes{namespace="a",pod="p"}', values: 84+0x9 5+0x20}
      - {series: 'etcd_server_quota_backend_bytes{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - {alertname: TickhallEtcdFilling, eval_time: 20m, exp_alerts: []}
  - name: TickhallResultsDropped fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_dropped_results_total{namespace="a",pod="p"}', values: 0+0x9 40+0x20}
    alert_rule_test:
      - alertname: TickhallResultsDropped
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "The oldest results were deleted early, to keep room in etcd for matches."}}]
  - name: TickhallResultsDropped stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_dropped_results_total{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - {alertname: TickhallResultsDropped, eval_time: 20m, exp_alerts: []}
  - name: TickhallStoreAway fires
    interval: 1m
    input_series:
      - {series: 'tickhall_store_up{namespace="a",pod="p"}', values: 0+0x30}
    alert_rule_test:
      - alertname: TickhallStoreAway
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: critical}, exp_annotations: {summary: "A lobby replica cannot use its store."}}]
  - name: TickhallStoreAway stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_store_up{namespace="a",pod="p"}', values: 1+0x30}
    alert_rule_test:
      - {alertname: TickhallStoreAway, eval_time: 20m, exp_alerts: []}
  - name: TickhallChangesUnsaved fires
    interval: 1m
    input_series:
      - {series: 'tickhall_session_unsaved_changes{namespace="a",pod="s"}', values: 3+0x30}
      - {series: 'tickhall_store_transaction_seconds_count{namespace="a",pod="p",kind="write"}', values: 50+0x30}
    alert_rule_test:
      - alertname: TickhallChangesUnsaved
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: s, severity: critical}, exp_annotations: {summary: "Changes to saved data wait in a session process, and nothing is being written."}}]
  - name: TickhallChangesUnsaved stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_session_unsaved_changes{namespace="a",pod="s"}', values: 3+0x30}
      - {series: 'tickhall_store_transaction_seconds_count{namespace="a",pod="p",kind="write"}', values: 50+900x30}
    alert_rule_test:
      - {alertname: TickhallChangesUnsaved, eval_time: 20m, exp_alerts: []}
  - name: TickhallMatchesUnstored fires
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_unstored_matches{namespace="a",pod="p"}', values: 3+1x30}
      - {series: 'tickhall_lobby_stored_matches_total{namespace="a",pod="p"}', values: 50+0x30}
    alert_rule_test:
      - alertname: TickhallMatchesUnstored
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, severity: warning}, exp_annotations: {summary: "Finished matches wait for the store, and none is reaching it."}}]
  - name: TickhallMatchesUnstored stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_fleet_unstored_matches{namespace="a",pod="p"}', values: 3+0x30}
      - {series: 'tickhall_lobby_stored_matches_total{namespace="a",pod="p"}', values: 50+900x30}
    alert_rule_test:
      - {alertname: TickhallMatchesUnstored, eval_time: 20m, exp_alerts: []}
  - name: TickhallLobbyFilling fires
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_watches{namespace="a",pod="p"}', values: 90+0x30}
      - {series: 'tickhall_lobby_max_watches{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - alertname: TickhallLobbyFilling
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "A lobby replica holds over 80% of the waiting players that it can."}}]
  - name: TickhallLobbyFilling stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_lobby_watches{namespace="a",pod="p"}', values: 50+0x30}
      - {series: 'tickhall_lobby_max_watches{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - {alertname: TickhallLobbyFilling, eval_time: 20m, exp_alerts: []}
  - name: TickhallGatewayFilling fires
    interval: 1m
    input_series:
      - {series: 'tickhall_gateway_tunnels{namespace="a",pod="p"}', values: 90+0x30}
      - {series: 'tickhall_gateway_max_tunnels{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - alertname: TickhallGatewayFilling
        eval_time: 20m
        exp_alerts: [{exp_labels: {namespace: a, pod: p, severity: warning}, exp_annotations: {summary: "A gateway carries over 80% of the players that it can."}}]
  - name: TickhallGatewayFilling stays quiet
    interval: 1m
    input_series:
      - {series: 'tickhall_gateway_tunnels{namespace="a",pod="p"}', values: 50+0x30}
      - {series: 'tickhall_gateway_max_tunnels{namespace="a",pod="p"}', values: 100+0x30}
    alert_rule_test:
      - {alertname: TickhallGatewayFilling, eval_time: 20m, exp_alerts: []}

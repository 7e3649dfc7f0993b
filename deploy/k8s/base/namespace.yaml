apiVersion: v1
kind: Namespace
metadata:
  name: tickhall
  labels:
    # Every pod meets the restricted level but for the session's hostPort, which even baseline forbids.
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/audit: restricted

# What no policy here lets in is shut out. Only etcd's egress is limited, so a game can call what it likes.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
spec:
  podSelector: {matchLabels: {app.kubernetes.io/part-of: tickhall}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {tickhall/metrics: allowed}}}]
      ports: [{port: 7720}, {port: 2381}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lobby
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: lobby}}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7700}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: session
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: session}}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7710, protocol: UDP}, {port: 7710, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: etcd
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: etcd}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [lobby, session, gateway]}]}}]
      ports: [{port: 2379}]
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/name: etcd}}}]
      ports: [{port: 2380}]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/name: etcd}}}]
      ports: [{port: 2380}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]

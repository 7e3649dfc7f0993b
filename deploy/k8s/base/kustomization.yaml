# A production fleet. Make an overlay of it that names your images; docs/operators/operations.md shows one.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall
resources:
  - namespace.yaml
  - etcd.yaml
  - lobby.yaml
  - session.yaml
  - network.yaml
labels:
  - pairs: {app.kubernetes.io/part-of: tickhall}
    includeTemplates: true

# Any flag can be set here as its variable. A change rolls the pods that read it.
configMapGenerator:
  - name: fleet
    literals:
      - TICKHALL_ETCD=etcd-0.etcd-peers:2379,etcd-1.etcd-peers:2379,etcd-2.etcd-peers:2379
      - TICKHALL_ETCD_CA=/etcd-client/ca.crt
      - TICKHALL_ETCD_CERT=/etcd-client/tls.crt
      - TICKHALL_ETCD_KEY=/etcd-client/tls.key
      - TICKHALL_ADMIN_LISTEN=:7720
      - TICKHALL_LOG_FORMAT=json
  - name: lobby
    literals:
      - TICKHALL_LISTEN=:7700
      - TICKHALL_TLS_CERT=/lobby-tls/tls.crt
      - TICKHALL_TLS_KEY=/lobby-tls/tls.key
      # About one core of players without UDP. For more, add replicas or components/gateway.
      - TICKHALL_MAX_TUNNELS=250
      # The limit on waiting players follows from it. Change it with the pods' memory limit.
      - GOMEMLIMIT=900MiB
  - name: session
    literals:
      - TICKHALL_LISTEN=:7710
      - TICKHALL_ADVERTISE_NODE=true
      - TICKHALL_CAPACITY=160
      # Longer than your longest match, and shorter than the pods' terminationGracePeriodSeconds.
      - TICKHALL_DRAIN_TIMEOUT=30m
      - GOMEMLIMIT=900MiB

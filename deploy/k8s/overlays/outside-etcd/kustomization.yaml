# The base with an etcd that runs elsewhere. Copy this, set the members, and put its CA and a client certificate in
# the Secret etcd-client as ca.crt, tls.crt and tls.key.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
configMapGenerator:
  - name: fleet
    behavior: merge
    literals:
      - TICKHALL_ETCD=etcd-1.example:2379,etcd-2.example:2379,etcd-3.example:2379
patches:
  - target: {name: "etcd(-peers)?"}
    patch: |
      {$patch: delete, apiVersion: any, kind: Any, metadata: {name: any}}

# The game on a cluster. Name your registry here, and see Tickhall's docs/operators/operations.md for sign-in and TLS.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../tickhall/base]
# components: [../tickhall/components/postgres] # to keep ratings and saved data
images:
  - {name: tickhall, newName: registry.example/starter, newTag: "1"}
  - {name: tickhall-etcd, newName: registry.example/tickhall-etcd, newTag: "1"}

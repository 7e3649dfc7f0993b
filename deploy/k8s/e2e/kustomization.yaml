# The single-node fleet as e2e.sh runs it: apart from any other, and open to e2e/kill.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall-e2e
resources: [../overlays/single-node]
patches:
  - target: {kind: Deployment, name: session}
    patch: |
      - {op: add, path: /spec/template/spec/shareProcessNamespace, value: true}
  - target: {kind: Service, name: lobby}
    patch: |
      - {op: remove, path: /spec/ports/0/nodePort}
  - target: {kind: ClusterRole|ClusterRoleBinding}
    patch: |
      - {op: replace, path: /metadata/name, value: tickhall-e2e-session}

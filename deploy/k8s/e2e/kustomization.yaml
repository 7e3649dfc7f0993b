# The single-node fleet with PostgreSQL and a gateway, as e2e.sh runs it: apart from any other, and open to e2e/kill.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall-e2e
resources: [../overlays/single-node]
components: [../components/postgres, ../components/gateway]
patches:
  - target: {kind: Deployment, name: session}
    patch: |
      - {op: add, path: /spec/template/spec/shareProcessNamespace, value: true}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: NODE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: TICKHALL_GATEWAY, value: "https://$(NODE_IP):30073"}
  - target: {kind: Service, name: lobby}
    patch: |
      - {op: remove, path: /spec/ports/0/nodePort}
  - target: {kind: ClusterRole|ClusterRoleBinding}
    patch: |
      - {op: replace, path: /metadata/name, value: tickhall-e2e-session}
  # The components get what overlays/single-node gives the base, so that they need neither cluster DNS nor a volume.
  - path: gateway.yaml
  - path: postgres.yaml
  - target: {kind: Deployment, name: lobby}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--store=$(TICKHALL_STORE)&host=$(POSTGRES_SERVICE_HOST)"}

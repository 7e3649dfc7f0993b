# Gives the lobbies a store in a PostgreSQL that runs elsewhere. Put its postgres:// URL in the Secret store, as url.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: lobby}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: TICKHALL_STORE, valueFrom: {secretKeyRef: {name: store, key: url}}}

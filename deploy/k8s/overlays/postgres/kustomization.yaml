# The base with a store in one PostgreSQL pod. secrets.sh makes its password, and docs/backend/store.md says how to back it up.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall
resources: [../store, postgres.yaml]

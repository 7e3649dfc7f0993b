# Gives the lobbies a store in one PostgreSQL pod. secrets.sh makes its password, and docs/backend/store.md says how to back it up.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: tickhall
resources: [postgres.yaml]
components: [../store]

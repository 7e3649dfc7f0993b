# The game on one node, as on kind or minikube. It takes guests.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../tickhall/overlays/single-node]
images:
  - {name: localhost/tickhall, newName: localhost/starter, newTag: dev}

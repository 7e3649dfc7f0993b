# The base with gateways of their own, which take the load of players without UDP off the lobby. In a fleet of several
# regions, each region has some. Put their certificate in the Secret gateway-tls, and their public name below.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall
resources: [../../base, gateway.yaml]
labels:
  - pairs: {app.kubernetes.io/part-of: tickhall}
    includeTemplates: true
configMapGenerator:
  - name: session
    behavior: merge
    literals: [TICKHALL_GATEWAY=https://gateway.example.com]

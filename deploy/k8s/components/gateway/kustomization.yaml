# Adds gateways of their own, which take the load of players without UDP off the lobby. In a fleet of several regions,
# each region has some. Players use them once your overlay has their public name as TICKHALL_GATEWAY in the ConfigMap session.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: tickhall
resources: [gateway.yaml]

# A fleet for one node, as on kind or minikube. It takes guests, keeps nothing, and needs neither cluster DNS nor a
# volume. Players reach session pods at their own addresses, since a node has each hostPort only once.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tickhall
resources: [../../base, etcd-service.yaml]
images:
  - {name: tickhall, newName: localhost/tickhall, newTag: dev}
  - {name: tickhall-etcd, newName: localhost/tickhall-etcd, newTag: dev}
configMapGenerator:
  - name: lobby
    behavior: merge
    literals: [TICKHALL_GUESTS=true]
patches:
  - path: etcd.yaml
  - target: {kind: Deployment|StatefulSet}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: Never}
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 50m, memory: 64Mi}}
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/enableServiceLinks, value: true}
      - {op: add, path: /spec/template/spec/containers/0/env/-, value: {name: TICKHALL_ETCD, value: "$(ETCD_SERVICE_HOST):2379"}}
  - target: {kind: Deployment, name: session}
    patch: |
      - {op: remove, path: /spec/template/spec/containers/0/ports/0/hostPort}
      - {op: remove, path: /spec/template/spec/containers/0/ports/1/hostPort}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value: {name: TICKHALL_ADVERTISE, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
      - {op: add, path: /spec/replicas, value: 2}
      - {op: replace, path: /spec/minReadySeconds, value: 1}
  - target: {kind: Service, name: lobby}
    patch: |
      - {op: replace, path: /spec/type, value: NodePort}
      - {op: add, path: /spec/ports/0/nodePort, value: 30700}
  - target: {kind: Namespace}
    patch: |
      - {op: replace, path: /metadata/labels/pod-security.kubernetes.io~1enforce, value: restricted}
  - target: {kind: HorizontalPodAutoscaler|PodDisruptionBudget}
    patch: |
      {$patch: delete, apiVersion: any, kind: Any, metadata: {name: any}}

apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: etcd
spec:
  replicas: 1
  volumeClaimTemplates: null
  template:
    spec:
      containers:
        - name: etcd
          env:
            - {name: ETCD_INITIAL_CLUSTER, value: "etcd-0=https://etcd-0.etcd-peers:2380"}
      volumes:
        - {name: data, emptyDir: {}}

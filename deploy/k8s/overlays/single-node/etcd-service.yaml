# Pods find its address in ETCD_SERVICE_HOST.
apiVersion: v1
kind: Service
metadata:
  name: etcd
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: etcd}
  ports:
    - {name: client, port: 2379}

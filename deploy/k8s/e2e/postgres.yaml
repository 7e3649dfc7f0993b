apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  volumeClaimTemplates: null
  template:
    spec:
      containers:
        - name: postgres
          resources:
            requests: {cpu: 50m, memory: 64Mi}
      volumes:
        - {name: data, emptyDir: {}}
---
# With an address of its own, which pods find in POSTGRES_SERVICE_HOST.
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  clusterIP: null

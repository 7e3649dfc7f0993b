apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  replicas: 1
  template:
    spec:
      enableServiceLinks: true
      containers:
        - name: gateway
          image: localhost/tickhall:dev
          imagePullPolicy: Never
          env:
            - {name: TICKHALL_ETCD, value: "$(ETCD_SERVICE_HOST):2379"}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  type: NodePort
  ports:
    - {port: 443, nodePort: 30073} # in the band that Kubernetes assigns last

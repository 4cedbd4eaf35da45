apiVersion: apps/v1
kind: Deployment
metadata:
  name: stillme-worker
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: stillme-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: stillme-worker }
    spec:
      containers:
        - name: stillme
          image: stillme
          args: [worker, --migrate]
          resources:
            requests: { cpu: "1", memory: 1Gi }
            # It starts a thread for each core that it may use.
            limits: { cpu: "2", memory: 3Gi }

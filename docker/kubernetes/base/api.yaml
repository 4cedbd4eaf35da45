apiVersion: apps/v1
kind: Deployment
metadata:
  name: stillme-api
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: stillme-api }
  template:
    metadata:
      labels: { app.kubernetes.io/name: stillme-api }
    spec:
      containers:
        - name: stillme
          image: stillme
          args: [serve, --migrate, --no-worker, --public-port, "4001"]
          ports:
            - { name: inside, containerPort: 4000 }
            - { name: public, containerPort: 4001 }
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 1536Mi }
          lifecycle:
            # Keeps answering until the Services have dropped the pod.
            preStop:
              exec: { command: [sleep, "10"] }
---
# For backends and the console.
apiVersion: v1
kind: Service
metadata:
  name: stillme
spec:
  selector: { app.kubernetes.io/name: stillme-api }
  ports:
    - { name: http, port: 80, targetPort: inside }
---
# For phones. Point an Ingress at this one alone.
apiVersion: v1
kind: Service
metadata:
  name: stillme-public
spec:
  selector: { app.kubernetes.io/name: stillme-api }
  ports:
    - { name: http, port: 80, targetPort: public }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stillme-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: stillme-api }

apiVersion: apps/v1
kind: Deployment
metadata:
  name: stillme-worker
spec:
  # A second pod would wait for the first one's GPU.
  strategy: { type: Recreate }
  template:
    spec:
      tolerations:
        - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
      containers:
        - name: stillme
          image: stillme-gpu
          resources:
            requests: { cpu: "2", memory: 8Gi }
            limits: { cpu: "4", memory: 16Gi, nvidia.com/gpu: 1 }

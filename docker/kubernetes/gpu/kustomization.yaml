# The base, with its worker on an NVIDIA GPU.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base]
patches:
  - path: worker.yaml
images:
  - name: stillme-gpu
    newName: registry.example/stillme-gpu
    newTag: 0.1.0

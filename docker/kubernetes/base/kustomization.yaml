# Needs a Secret named stillme, with DATABASE_URL and STILLME_MASTER_KEY. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [api.yaml, worker.yaml]
patches:
  - path: pod.yaml
    target: { kind: Deployment }
images:
  - name: stillme
    newName: registry.example/stillme
    newTag: 0.1.0

namespace: production
resources:
  - ../base
patches:
  - path: size.yaml

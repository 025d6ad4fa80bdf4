resources: [job.yaml]
configMapGenerator:
  - name: report
    literals: [DRY_RUN=yes]

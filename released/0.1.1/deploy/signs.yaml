# The cache has a chart of ours under this address.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: signs}
spec:
  source:
    repoURL: http://127.0.0.1:18099
    chart: signs
    targetRevision: 1.0.0
    helm:
      valuesObject: {name: Exit_1}

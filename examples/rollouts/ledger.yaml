# Blue-green, with a small preview and a manual gate.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: ledger
spec:
  replicas: 4
  minReadySeconds: 20
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: api
          image: example.com/ledger:1.12.0
          resources:
            requests: {cpu: 500m, memory: 1Gi}
  strategy:
    blueGreen:
      activeService: ledger
      previewService: ledger-preview
      previewReplicaCount: 1
      autoPromotionEnabled: false
      scaleDownDelaySeconds: 300

# A canary behind Istio, with an experiment, whose pods are those of a Deployment.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: search
spec:
  replicas: 10
  workloadRef: {apiVersion: apps/v1, kind: Deployment, name: search}
  strategy:
    canary:
      stableService: search
      canaryService: search-canary
      dynamicStableScale: true
      trafficRouting:
        istio:
          virtualService: {name: search}
      steps:
        - experiment:
            duration: 30m
            templates:
              - {name: old, specRef: stable, weight: 5}
              - {name: new, specRef: canary, weight: 5}
        - setCanaryScale: {replicas: 2}
        - setWeight: 20
        - pause: {duration: 15m}
        - setWeight: 60
        - pause: {duration: 15m}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 0
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: index
          image: example.com/search:7.1.3
          ports:
            - containerPort: 8080
          resources:
            requests: {cpu: "1", memory: 2Gi}

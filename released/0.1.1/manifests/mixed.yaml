apiVersion: harbour.example.com/v1
kind: Ferry
metadata: {name: evening, namespace: quay}
spec:
  route: {from: north, via: island}
  fuel: Batery
---
apiVersion: harbour.example.com/v1
kind: Buoy
metadata: {name: outer}
colour: blue
---
apiVersion: v1
kind: Pod
metadata:
  name: tickets
  namespace: quay
  labels:
    app: ticket
    on: deck   # kubemodel: ignore non-string-key -- read as "true"
spec:
  hostPID: true
  containers: [{name: desk, image: "desk:1"}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: timetable, namespace: quay}
immutable: true
data: {first: "07:00"}
---
apiVersion: example.com/v1
kind: Note
metadata: {name: a}

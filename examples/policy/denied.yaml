apiVersion: apps/v1
kind: Deployment
metadata:
  name: large
spec:
  replicas: 6
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: "example.com/web:1.4.2"}

apiVersion: v1
kind: Service
metadata: {name: gate}
spec:
  ports: [{port: 80}]

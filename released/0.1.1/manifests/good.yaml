# The morning boat.
apiVersion: harbour.example.com/v1
kind: Ferry
metadata: {name: morning, namespace: quay}
spec:
  route: {from: north, to: south}
  fuel: Battery
  stops: [island]
  berth: {number: 2}
  radioKey: {name: radio, key: channel}
---
apiVersion: v1
kind: Service
metadata: {name: tickets, namespace: quay}
spec:
  selector: {app: tickets}
  ports: [{port: 80}]

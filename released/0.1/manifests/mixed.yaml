apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly, namespace: shop}
spec:
  schedule: "0 3 * * *"
  destination: {bucket: copies}
  retention: {min: 40, max: 30}
  compresion: gzip
---
apiVersion: odd.example.com/v1beta1
kind: Option
metadata: {name: a}
---
# Source: shop/templates/settings.yaml
apiVersion: v1
kind: Service
metadata: {name: shop}
spec: {ports: [{port: "${PORT}"}]}
---
apiVersion: example.com/v1
kind: Unheard
metadata: {name: a}

# Four mistakes that are easy to make and hard to see.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replica: 3
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: registry.example.com/shop/web:1.8.2
          volumeMounts:
            - name: cahce
              mountPath: /var/cache
      volumes:
        - name: cache
          emptyDir: {}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  SHOW_REVIEWS: yes
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  minAvailable: 1

apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: {{ .Release.Name }}}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}}
    spec:
      containers:
        - name: web
          image: example.com/web:1
          ports:
            - {name: {{ .Values.portName }}, containerPort: 8080}
          env:
            - {name: DEBUG, value: {{ .Values.debug | quote }}}

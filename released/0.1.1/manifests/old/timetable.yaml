apiVersion: v1
kind: ConfigMap
metadata: {name: timetable, namespace: quay}
immutable: true
data: {first: "06:00"}

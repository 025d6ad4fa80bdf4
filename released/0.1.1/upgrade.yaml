apiVersion: v1
kind: Pod
metadata: {name: kiosk}
spec:
  hostnameOverride: kiosk
  containers: [{name: desk, image: "desk:1"}]

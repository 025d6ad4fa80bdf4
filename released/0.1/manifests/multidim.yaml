# GKE's MultidimPodAutoscaler: replicas follow CPU, and requests follow memory.
apiVersion: autoscaling.gke.io/v1beta1
kind: MultidimPodAutoscaler
metadata:
  name: thumbnails
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: thumbnails}
  goals:
    metrics:
      - type: Resource
        resource:
          name: cpu
          target: {type: Utilization, averageUtilization: 60}
  constraints:
    global: {minReplicas: 2, maxReplicas: 10}
    containerControlledResources: [memory]
    container:
      - name: "*"
        requests:
          minAllowed: {memory: 512Mi}
          maxAllowed: {memory: 3Gi}
  policy: {updateMode: Auto}

# A VerticalPodAutoscaler, and its checkpoint as `kubectl get vpacheckpoints -o yaml` lists it.
# The usage is made up.
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: checkout
  namespace: shop
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
  updatePolicy: {updateMode: InPlaceOrRecreate}
  resourcePolicy:
    containerPolicies:
      - containerName: web
        minAllowed: {cpu: 100m}
        maxAllowed: {memory: 768Mi}
---
apiVersion: v1
kind: List
items:
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscalerCheckpoint
    metadata:
      name: checkout-web
      namespace: shop
    spec:
      vpaObjectName: checkout
      containerName: web
    status:
      version: v3
      firstSampleStart: "2026-03-02T08:00:00Z"
      lastSampleStart: "2026-03-08T20:00:00Z"
      lastUpdateTime: "2026-03-08T20:01:00Z"
      totalSamplesCount: 28080
      cpuHistogram:
        referenceTimestamp: "2026-03-03T00:00:00Z"
        totalWeight: 35920.4
        bucketWeights:
          {"3": 310, "4": 1450, "5": 3900, "6": 5200, "7": 4300, "8": 3100, "9": 3350, "10": 4800,
           "11": 7100, "12": 9200, "13": 10000, "14": 9100, "15": 7300, "16": 5400, "17": 3900,
           "18": 2800, "19": 2000, "20": 1450, "21": 1000, "22": 700, "23": 460, "24": 300,
           "25": 170, "26": 90, "28": 40}
      memoryHistogram:
        referenceTimestamp: "2026-03-03T00:00:00Z"
        totalWeight: 189
        bucketWeights:
          {"23": 480, "24": 1900, "25": 5700, "26": 10000, "27": 7600, "28": 3800, "29": 1900,
           "30": 2400, "31": 950, "33": 480}

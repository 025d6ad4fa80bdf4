apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gauges.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Gauge, plural: gauges }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [unit]
              x-kubernetes-validations:
                - { rule: self.low <= self.high, fieldPath: .low, message: must not be above high }
              properties:
                unit: { type: string, enum: [bar, psi] }
                low: { type: integer, default: 0 }
                high: { type: integer, default: 10 }
                alarms:
                  type: array
                  items: { type: object, properties: { loud: { type: boolean } } }

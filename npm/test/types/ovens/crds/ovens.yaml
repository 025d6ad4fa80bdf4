apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ovens.kitchen.example.com }
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: { kind: Oven, plural: ovens }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [mode]
              properties:
                watts: { type: integer, maximum: 3000 }
                mode: { type: string, enum: [Fan, Grill] }
                trays:
                  type: array
                  maxItems: 4
                  items:
                    type: object
                    required: [low, high]
                    properties:
                      low: { type: integer }
                      high: { type: integer }
                      timer: { type: integer }
                    x-kubernetes-validations:
                      - { rule: self.low <= self.high, message: low must not be above high }
                spare: { type: object, properties: { depth: { type: integer, minimum: 1 } } }
                notes: { type: object, additionalProperties: { type: string, maxLength: 3 } }
                owner: { type: object, required: [name], properties: { name: { type: string } } }
                tolerances:
                  type: array
                  items:
                    type: object
                    properties:
                      effect: { type: string }
                      key: { type: string }
                      operator: { type: string }
                      tolerationSeconds: { type: integer, format: int64 }
                      value: { type: string }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: toasters.kitchen.example.com }
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: { kind: toaster, plural: toasters }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            slots: { type: integer, minimum: 1 }
            updateStrategy:
              type: object
              properties:
                type: { type: string }
                rollingUpdate:
                  type: object
                  properties:
                    maxSurge: { x-kubernetes-int-or-string: true }
                    maxUnavailable: { x-kubernetes-int-or-string: true }
            template:
              type: object
              x-kubernetes-embedded-resource: true
              properties: { slots: { type: integer } }

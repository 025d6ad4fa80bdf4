apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ferries.harbour.example.com}
spec:
  group: harbour.example.com
  scope: Namespaced
  names: {kind: Ferry, plural: ferries}
  versions:
  - name: v1alpha1
    served: true
    storage: false
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: use v1
    schema: {openAPIV3Schema: {type: object, properties: {seats: {type: integer}}}}
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [route]
            properties:
              route:
                type: object
                required: [from]
                x-kubernetes-validations:
                - {rule: "!has(self.to) || self.to != self.from", message: must lead elsewhere}
                properties:
                  from: {type: string}
                  to: {type: string}
              fuel: {type: string, enum: [Diesel, Battery]}
              crossing: {type: string}
              draught: {type: number}
              stops: {type: array, items: {type: string}}
              fares: {type: object, additionalProperties: {type: integer, format: int32}}
              berth:
                type: object
                oneOf: [{required: [name]}, {required: [number]}]
                properties:
                  name: {type: string}
                  number: {type: integer, format: int32}
              radioKey:
                type: object
                required: [key]
                properties:
                  key: {type: string}
                  name: {type: string, default: ""}
                  optional: {type: boolean}
          status:
            type: object
            properties:
              passengers: {type: integer, format: int32}

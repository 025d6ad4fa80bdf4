apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: kites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        description: "A *kite*. See [this] and\n\n    code */"
        required: [type]
        x-kubernetes-validations: [{rule: "self.type != 'a-b'", fieldPath: .type}]
        properties:
          type: {type: string, enum: [Self, a-b, "1", ""], default: Self, pattern: '^\w*$'}
          self: {type: array, items: {type: object, properties: {x: {type: integer, format: int32}}}}
          m: {type: object, additionalProperties: {x-kubernetes-int-or-string: true}}
          raw: {type: object, x-kubernetes-preserve-unknown-fields: true, nullable: true}
---
{apiVersion: example.com/v1, kind: Kite, metadata: {name: a}, self: [{x: 1}], m: {a: 5%}}

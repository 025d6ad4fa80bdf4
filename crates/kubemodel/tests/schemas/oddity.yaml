# Names, shapes and prose that a generator must survive.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: options.odd.example.com}
spec:
  group: odd.example.com
  scope: Cluster
  names: {kind: Option, plural: options}
  versions:
  - name: v1beta1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        description: "Has <b>tags</b>, [brackets], \u202Ea turn and https://example.com.\n\n    indented();\n```rust\npanic!()\n```\n- a list\nlazily continued"
        properties:
          top-level: {type: string}
          spec:
            type: object
            required: [size, owner]
            properties:
              size: {type: integer, format: int32, default: 1}
              owner: {type: string, nullable: true}
              zone: {type: string, nullable: true, default: a}
              type: {type: string, enum: [keep, Keep, '1.2', '', '*', Self, unlisted]}
              default: {type: boolean}
              unknownFields: {type: string}
              max-age: {type: number}
              maxAge: {type: integer}
              2fa: {type: boolean}
              "a\"b\\c\n": {type: string}
              since: {type: string, format: date-time}
              share: {x-kubernetes-int-or-string: true}
              tags: {type: array, items: {type: string, nullable: true}}
              matrix:
                type: object
                additionalProperties: {type: object, additionalProperties: {type: string}}
              raw: {type: object, x-kubernetes-preserve-unknown-fields: true}
              std: &holder
                type: object
                properties:
                  source: &source
                    type: object
                    properties:
                      url: {type: string, maxLength: 20}
                      labels: {type: object, additionalProperties: {type: string}}
                  sources: {type: array, items: *source}
              prelude: *holder
          status:
            type: object
            required: [phase]
            properties:
              phase: {type: string}

openapi: 3.0.0
components:
  schemas:
    com.example.v1.Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Tree}]
      properties:
        left: {$ref: '#/components/schemas/com.example.v1.Tree'}
        at: {allOf: [{$ref: '#/components/schemas/com.example.v1.Time'}]}
        either: {oneOf: [{type: number}, {type: boolean}]}
    com.example.v1.Time: {type: string, format: date-time}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        description: Copies volumes to a bucket on a schedule.
        type: object
        required: [spec]
        properties:
          spec:
            description: What to copy, when and where to.
            type: object
            required: [schedule, destination]
            properties:
              schedule:
                description: When to run, as the five fields of cron.
                type: string
                pattern: '^\S+( \S+){4}$'
              compression:
                description: How the copies are compressed.
                type: string
                enum: [none, gzip, zstd]
                default: zstd
              destination:
                description: Where the copies go.
                type: object
                required: [bucket]
                properties:
                  bucket:
                    description: The bucket's name. It cannot change.
                    type: string
                    minLength: 3
                    maxLength: 63
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: a backup cannot move to another bucket}
                  prefix:
                    description: The folder within the bucket.
                    type: string
              retention:
                description: How many copies to keep.
                type: object
                default: {min: 3, max: 30}
                x-kubernetes-validations:
                - {rule: self.min <= self.max, message: must not be more than max, fieldPath: .min}
                properties:
                  min:
                    description: This many are kept, however old.
                    type: integer
                    format: int32
                    minimum: 1
                    default: 3
                  max:
                    description: Beyond this many, the oldest are deleted.
                    type: integer
                    format: int32
                    default: 30
              selector:
                description: The claims to copy; all in the namespace if absent.
                type: object
                x-kubernetes-map-type: atomic
                properties:
                  matchLabels: {type: object, additionalProperties: {type: string}}
                  matchExpressions:
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key: {type: string}
                        operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                        values: {type: array, items: {type: string}}
              resources:
                description: What the pod that copies may use.
                type: object
                properties:
                  limits: &quantities
                    type: object
                    additionalProperties:
                      x-kubernetes-int-or-string: true
                      anyOf: [{type: integer}, {type: string}]
                      pattern: '^[0-9]+(\.[0-9]+)?([KMGTPE]i|[mkMGTPE])?$'
                  requests: *quantities
          status:
            description: How the last run went.
            type: object
            properties:
              phase:
                description: Where the backup stands.
                type: string
                enum: [Scheduled, Running, Failed]
              lastRun:
                description: When the last run began.
                type: string
                format: date-time
              observedGeneration:
                description: The generation of the spec that this status is about.
                type: integer
                format: int64

# The fields that Crossplane adds to the kinds of a CompositeResourceDefinition.
parts:
  text: &text {type: string}
  labels: &labels {type: object, additionalProperties: *text}
  byName: &byName {type: object, required: [name], properties: {name: *text}}
  byLabels: &byLabels {type: object, required: [matchLabels], properties: {matchLabels: *labels}}
  references: &references
    type: array
    x-kubernetes-list-type: atomic
    items:
      type: object
      required: [apiVersion, kind]
      properties: {apiVersion: *text, kind: *text, name: *text}
  # Crossplane 1 has this, and 2 does not.
  publishing: &publishing
    type: object
    required: [name]
    properties:
      name: *text
      configRef: {type: object, default: {name: default}, properties: {name: *text}}
      metadata: {type: object, properties: {labels: *labels, annotations: *labels, type: *text}}

composition: &composition
  compositionRef: *byName
  compositionSelector: *byLabels
  compositionRevisionRef: *byName
  compositionRevisionSelector: *byLabels
  compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}

# The fields of `spec`, or of `spec.crossplane`, by the definition's scope.
Namespaced:
  <<: *composition
  resourceRefs: *references
Cluster: &cluster
  <<: *composition
  resourceRefs:
    type: array
    x-kubernetes-list-type: atomic
    items:
      type: object
      required: [apiVersion, kind]
      properties: {apiVersion: *text, kind: *text, name: *text, namespace: *text}
LegacyCluster:
  <<: *cluster
  claimRef:
    type: object
    required: [apiVersion, kind, namespace, name]
    properties: {apiVersion: *text, kind: *text, namespace: *text, name: *text}
  environmentConfigRefs: *references
  publishConnectionDetailsTo: *publishing
  writeConnectionSecretToRef:
    type: object
    required: [name, namespace]
    properties: {name: *text, namespace: *text}

claim:
  <<: *composition
  compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
  publishConnectionDetailsTo: *publishing
  resourceRef:
    type: object
    required: [apiVersion, kind, name]
    properties: {apiVersion: *text, kind: *text, name: *text}
  writeConnectionSecretToRef: *byName

status: &status
  conditions:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [type]
    items:
      type: object
      required: [lastTransitionTime, reason, status, type]
      properties:
        lastTransitionTime: {type: string, format: date-time}
        message: *text
        observedGeneration: {type: integer, format: int64}
        reason: *text
        status: *text
        type: *text
legacyStatus:
  <<: *status
  claimConditionTypes: {type: array, x-kubernetes-list-type: set, items: *text}
  connectionDetails:
    type: object
    properties:
      lastPublishedTime: {type: string, format: date-time}

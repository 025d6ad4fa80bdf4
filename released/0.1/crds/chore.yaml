# Inlines a built-in type with a field of Kubernetes 1.34.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: chores.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Chore, plural: chores}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          token:
            type: object
            properties:
              configMapKeyRef: &selector
                type: object
                required: [key, name]
                properties: {key: {type: string}, name: {type: string}}
              secretKeyRef: *selector
              fieldRef:
                type: object
                required: [fieldPath]
                properties: {fieldPath: {type: string}}
              resourceFieldRef:
                type: object
                required: [resource]
                properties: {resource: {type: string}}
              fileKeyRef:
                type: object
                required: [key, path, volumeName]
                properties: {key: {type: string}, path: {type: string}, volumeName: {type: string}}

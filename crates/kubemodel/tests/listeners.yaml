# What the second edition and the partial form act on.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: listeners.net.example.com}
spec:
  group: net.example.com
  scope: Namespaced
  names: {kind: Listener, plural: listeners, shortNames: [lsn]}
  versions:
  - name: v1alpha1
    served: false
    storage: false
    schema: &bare
      openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {port: {type: integer}}}}}
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    deprecationWarning: use "v1"
    schema: *bare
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
            required: [host, port]
            properties:
              host: {type: string, pattern: '^[a-z.]*$', maxLength: 63}
              port: {type: integer, format: int32, minimum: 0, maximum: 65535}
              protocol: {type: string, enum: [TCP, HTTP], default: TCP}
              timeout: {type: string}
              weight: {type: number}
              aliases: {type: array, items: {type: string}}
              addAliases: {type: boolean}
              headers: {type: object, additionalProperties: {type: string}}
              password:
                type: object
                required: [key]
                properties: {name: {type: string}, key: {type: string}, optional: {type: boolean}}
              backend:
                type: object
                oneOf: [{required: [service]}, {required: [address, port]}]
                properties: {service: {type: string}, address: {type: string}, port: {type: integer}}
          status:
            type: object
            properties:
              health:
                type: object
                required: [ready, total]
                properties: {ready: {type: integer}, total: {type: integer}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tunnels.net.example.com}
spec:
  group: net.example.com
  scope: Cluster
  names: {kind: Tunnel, plural: tunnels}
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
            properties:
              protocol: {type: string, enum: [GRE, VXLAN]}

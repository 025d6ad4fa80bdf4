# The CRD as the controller's last release installed it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Site, plural: sites}
  versions:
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
            required: [host, image, issuer]
            properties:
              host:
                type: string
                x-kubernetes-validations: [{rule: self == oldSelf}]
              image: {type: string}
              issuer:
                type: object
                required: [name]
                properties:
                  name: {type: string, minLength: 1}

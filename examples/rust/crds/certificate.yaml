# A small kind in the manner of cert-manager's, for the controller to create.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: certificates.certs.example.com
spec:
  group: certs.example.com
  scope: Namespaced
  names: {kind: Certificate, plural: certificates}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: Asks for a TLS certificate, to be kept in a Secret.
        type: object
        required: [spec]
        properties:
          spec:
            description: What to sign, and who signs it.
            type: object
            required: [secretName, issuerRef]
            properties:
              secretName:
                description: The Secret that gets the key and the certificate.
                type: string
              dnsNames:
                description: The hosts that it is valid for.
                type: array
                items: {type: string}
              issuerRef:
                description: Who signs it.
                type: object
                required: [name]
                properties:
                  name: {description: The issuer's name., type: string, minLength: 1}
                  kind: {description: The issuer's kind., type: string, enum: [Issuer, ClusterIssuer]}

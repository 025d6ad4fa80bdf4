//! Warnings about objects of any kind, about updates, and about CRDs.

use super::rules;

rules! {
    impl Warning {
        /// The object's `apiVersion` is deprecated.
        ///
        /// The server still accepts it, but a later release of Kubernetes or of the CRD will not.
        /// Move to the version that the message names before you upgrade.
        ///
        /// ```yaml
        /// apiVersion: v1
        /// kind: Endpoints # use EndpointSlice of discovery.k8s.io/v1
        /// ```
        DEPRECATED_API = "deprecated-api";

        /// The object's alpha or beta `apiVersion` is off by default.
        ///
        /// The server answers "not found" unless its `--runtime-config` turns the API on. Give
        /// kubemodel the same flag if yours does.
        ///
        /// ```yaml
        /// apiVersion: storage.k8s.io/v1beta1 # use storage.k8s.io/v1
        /// kind: VolumeAttributesClass
        /// ```
        DISABLED_API = "disabled-api";

        /// A field is behind a feature gate that is off.
        ///
        /// The server stores the object without the field, and says nothing. If your cluster has the
        /// gate on, say so with `--feature-gates` or `--kubernetes-version`.
        ///
        /// ```yaml
        /// spec:
        ///   hostnameOverride: db # dropped before Kubernetes 1.35
        /// ```
        DISABLED_FEATURE_GATE = "disabled-feature-gate";

        /// A finalizer's name has no domain.
        ///
        /// The server accepts it for this kind, but another controller may use the same name, and
        /// remove it before your cleanup has run.
        ///
        /// ```yaml
        /// metadata:
        ///   finalizers: [cleanup] # write `example.com/cleanup`
        /// ```
        FINALIZER_WITHOUT_DOMAIN = "finalizer-without-domain";

        /// An update keeps an error that the stored object already has.
        ///
        /// The server stored this built-in object under older rules or other feature gates, and
        /// lets an update keep the value. It would refuse to create the object again, as in a new
        /// cluster.
        ///
        /// ```yaml
        /// # In both the stored object and the new one:
        /// hostNetwork: true
        /// securityContext:
        ///   sysctls: [{name: net.core.somaxconn, value: "1024"}]
        /// ```
        STORED_INVALID_VALUE = "stored-invalid-value";

        /// An update keeps a value that the CRD's schema does not allow.
        ///
        /// The server ratchets validation: it accepts an invalid value for as long as the value
        /// stays the same. It will refuse the next change to it, and a create of the same object.
        ///
        /// ```yaml
        /// # Stored before the schema got `maximum: 5`, and still there:
        /// replicas: 10
        /// ```
        UNCHANGED_INVALID_VALUE = "unchanged-invalid-value";

        /// An update repeats an item of a set or map list, as the stored object does.
        ///
        /// The server allows duplicates in a custom resource that already has one. Server-side
        /// apply cannot merge such a list, and a create of the same object is refused.
        ///
        /// ```yaml
        /// # In a list whose key is `name`:
        /// ports:
        ///   - {name: web, port: 80}
        ///   - {name: web, port: 8080}
        /// ```
        STORED_DUPLICATE = "stored-duplicate";

        /// A value has the wrong type, which the server misses because the field has a format.
        ///
        /// The server takes any string or list where a CRD gives a known `format` to a type other
        /// than a number. The controller will probably fail to decode the object.
        ///
        /// ```yaml
        /// # Under `type: string` with `format: date-time`:
        /// expires: ["2030-01-01T00:00:00Z"]
        /// ```
        TYPE_HIDDEN_BY_FORMAT = "type-hidden-by-format";

        /// A CRD's schema has an unknown keyword under `items` or `additionalProperties`.
        ///
        /// The server drops the keyword there instead of refusing it, so the limit that you meant
        /// is never enforced.
        ///
        /// ```yaml
        /// type: array
        /// items:
        ///   type: string
        ///   maxLenght: 63 # should be `maxLength`
        /// ```
        CRD_UNKNOWN_KEYWORD = "crd-unknown-keyword";

        /// No value can meet part of a CRD's schema.
        ///
        /// The server stores the CRD, and then refuses every object that has the field. It holds a
        /// `maximum` as a float, so the largest 64-bit integer overflows.
        ///
        /// ```yaml
        /// type: integer
        /// maximum: 9223372036854775807
        /// ```
        CRD_UNSATISFIABLE = "crd-unsatisfiable";

        /// A CRD's schema could not be read, so its rules and defaults were not checked.
        ///
        /// The schema is past one of kubemodel's limits, such as 128 levels of nesting. The server
        /// may well accept it, but try it with `kubectl create --dry-run=server`.
        ///
        /// ```yaml
        /// type: array
        /// items:
        ///   type: array
        ///   items: {} # and so on, more than 128 times
        /// ```
        CRD_SCHEMA_UNCHECKED = "crd-schema-unchecked";

        /// A resource claim asks for admin access to devices.
        ///
        /// The server refuses the claim unless its namespace has the label
        /// `resource.kubernetes.io/admin-access: "true"`. Ignore this rule if it has.
        ///
        /// ```yaml
        /// exactly:
        ///   deviceClassName: gpu.example.com
        ///   adminAccess: true
        /// ```
        DEVICE_ADMIN_ACCESS = "device-admin-access";

        /// An object has a deprecated field or annotation.
        ///
        /// Kubernetes ignores it, or will. The message says what to use instead.
        ///
        /// ```yaml
        /// kind: Node
        /// spec:
        ///   externalID: i-0123456789
        /// ```
        DEPRECATED_FIELD = "deprecated-field";

        /// An object lists the same owner twice.
        ///
        /// The server drops the repeat, and a later release may refuse it.
        ///
        /// ```yaml
        /// ownerReferences:
        ///   - &owner {apiVersion: v1, kind: ConfigMap, name: web, uid: 3f1c}
        ///   - *owner
        /// ```
        DUPLICATE_OWNER = "duplicate-owner";

        /// A CRD's schema has a `format` that the server does not know.
        ///
        /// The server ignores it, so any value passes. Use a known format, a `pattern` or a CEL rule.
        ///
        /// ```yaml
        /// type: string
        /// format: url # should be `uri`
        /// ```
        CRD_UNKNOWN_FORMAT = "crd-unknown-format";

        /// A Secret of type `kubernetes.io/tls` does not hold PEM text.
        ///
        /// The server stores it, and whatever serves TLS with it then fails. The key is not compared
        /// with the certificate.
        ///
        /// ```yaml
        /// type: kubernetes.io/tls
        /// stringData: {tls.crt: changeme, tls.key: changeme}
        /// ```
        TLS_SECRET_NOT_PEM = "tls-secret-not-pem";
    }
}

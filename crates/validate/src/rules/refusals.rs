//! What the API server refuses: one rule for each of its reasons.

use super::{Rule, rules};
use crate::Reason;

rules! {
    /// A required field is missing or empty.
    ///
    /// The API server refuses the object. In a built-in kind, an empty string or list usually
    /// counts as missing.
    ///
    /// ```yaml
    /// containers:
    ///   - name: app # has no `image`
    /// ```
    REQUIRED = "required";

    /// A value breaks one of the server's rules, or a CEL rule of its CRD.
    ///
    /// The API server refuses the object. This is its general reason, so the message says which
    /// rule is broken: a format, a range, a clash with another field, or a change to an immutable
    /// field.
    ///
    /// ```yaml
    /// metadata:
    ///   name: My_App # must be lower-case letters, digits, `-` and `.`
    /// ```
    INVALID = "invalid";

    /// A value has the wrong type or format.
    ///
    /// The API server cannot decode the object. The cause is often YAML, which reads `8080` as a
    /// number and `on`, `no` and `yes` as booleans unless they are quoted.
    ///
    /// ```yaml
    /// env:
    ///   - name: PORT
    ///     value: 8080 # must be "8080"
    /// ```
    TYPE_INVALID = "type-invalid";

    /// A value is none of those that the field allows.
    ///
    /// The API server refuses the object. Case matters, and the message lists the allowed values.
    ///
    /// ```yaml
    /// imagePullPolicy: always # must be `Always`
    /// ```
    NOT_SUPPORTED = "not-supported";

    /// A field may not be set here, or may not change.
    ///
    /// The API server refuses the object. The field is valid by itself, but not beside another, in
    /// this kind, or in an update.
    ///
    /// ```yaml
    /// strategy:
    ///   type: Recreate
    ///   rollingUpdate: {maxSurge: 1} # only for `type: RollingUpdate`
    /// ```
    FORBIDDEN = "forbidden";

    /// A value that must be unique is repeated.
    ///
    /// The API server refuses the object, since it tells the items of this list apart by that
    /// value.
    ///
    /// ```yaml
    /// containers:
    ///   - {name: app, image: shop}
    ///   - {name: app, image: proxy} # needs a name of its own
    /// ```
    DUPLICATE = "duplicate";

    /// A value names something that the object does not declare.
    ///
    /// The API server refuses the object. The name must be declared in the same object, such as a
    /// volume in the pod that mounts it.
    ///
    /// ```yaml
    /// volumes:
    ///   - {name: data, emptyDir: {}}
    /// containers:
    ///   - volumeMounts:
    ///       - {name: date, mountPath: /data} # should be `data`
    /// ```
    NOT_FOUND = "not-found";

    /// A string or an object is over its size limit.
    ///
    /// The API server refuses the object. Common limits are 256 KiB for all annotations, 1 MiB for
    /// the data of a ConfigMap or Secret, and a CRD's `maxLength`.
    ///
    /// ```yaml
    /// # Under a schema with `maxLength: 2`:
    /// country: France
    /// ```
    TOO_LONG = "too-long";

    /// A list or a map has too many entries.
    ///
    /// The API server refuses the object. The limit is its own for a built-in kind, and `maxItems`
    /// or `maxProperties` for a custom resource.
    ///
    /// ```yaml
    /// # Under a schema with `maxItems: 2`:
    /// zones: [a, b, c]
    /// ```
    TOO_MANY = "too-many";

    /// The schema has no such field.
    ///
    /// kubectl refuses the object by default, and other clients drop the field silently. It is
    /// usually misspelt, indented wrongly, or from another release of Kubernetes or of the CRD.
    ///
    /// ```yaml
    /// spec:
    ///   replica: 3 # should be `replicas`
    /// ```
    UNKNOWN_FIELD = "unknown-field";
}

impl Rule {
    /// The rule of the server's refusals for `reason`.
    pub fn refusal(reason: Reason) -> Self {
        match reason {
            Reason::Required => Self::REQUIRED,
            Reason::Invalid => Self::INVALID,
            Reason::TypeInvalid => Self::TYPE_INVALID,
            Reason::NotSupported => Self::NOT_SUPPORTED,
            Reason::Forbidden => Self::FORBIDDEN,
            Reason::Duplicate => Self::DUPLICATE,
            Reason::NotFound => Self::NOT_FOUND,
            Reason::TooLong => Self::TOO_LONG,
            Reason::TooMany => Self::TOO_MANY,
            Reason::UnknownField => Self::UNKNOWN_FIELD,
        }
    }
}

//! Admission, and references between objects.

use super::rules;

rules! {
    impl ServerError {
        /// A pod breaks the Pod Security level of its namespace.
        ///
        /// The server refuses the pod. It also refuses a Namespace whose labels name no level or no version.
        ///
        /// ```yaml
        /// # In a namespace with `pod-security.kubernetes.io/enforce: baseline`:
        /// hostNetwork: true
        /// ```
        POD_SECURITY = "pod-security";

        /// A pod or a claim is outside the bounds of a LimitRange in its namespace.
        ///
        /// The server fills in the range's defaults, and then refuses the object.
        ///
        /// ```yaml
        /// # Under `max: {memory: 1Gi}`:
        /// limits: {memory: 4Gi}
        /// ```
        LIMIT_RANGE = "limit-range";

        /// A ValidatingAdmissionPolicy denies the object.
        ///
        /// An expression is false, or it fails and the policy does not ignore failures.
        ///
        /// ```yaml
        /// # Under `object.spec.replicas <= 5`:
        /// replicas: 6
        /// ```
        ADMISSION_POLICY = "admission-policy";
    }

    impl Warning {
        /// Admission would refuse the pods or claims of a workload.
        ///
        /// The server stores the workload, and its controller then fails to create them.
        ///
        /// ```yaml
        /// # In a namespace with `pod-security.kubernetes.io/enforce: baseline`:
        /// template:
        ///   spec: {hostNetwork: true}
        /// ```
        PODS_REFUSED = "pods-refused";

        /// Pod Security or a policy warns of the object.
        ///
        /// The server stores it, and sends a warning to whoever applies it.
        ///
        /// ```yaml
        /// validationActions: [Warn]
        /// ```
        ADMISSION_WARNING = "admission-warning";

        /// Pod Security or a policy notes the object in the audit log.
        ///
        /// The server stores it and says nothing. Such a rule is often about to be enforced.
        ///
        /// ```yaml
        /// labels: {pod-security.kubernetes.io/audit: restricted}
        /// ```
        ADMISSION_AUDIT = "admission-audit";

        /// Admission may refuse the object, depending on what only the cluster knows.
        ///
        /// That may be the user, the authorizer, or a Namespace or parameters that the input lacks. Add
        /// those objects, or read them with `--cluster`.
        ///
        /// ```yaml
        /// expression: request.userInfo.username == 'deployer'
        /// ```
        ADMISSION_NOT_JUDGED = "admission-not-judged";

        /// A selector selects nothing, and nearly selects a workload or a Service.
        ///
        /// A Service then has no endpoints, a budget protects no pod, and a monitor scrapes nothing.
        ///
        /// ```yaml
        /// selector: {app: wbe} # the pods have `app: web`
        /// ```
        UNMATCHED_SELECTOR = "unmatched-selector";

        /// A Service, a route, a monitor or a probe names a port that its target lacks.
        ///
        /// Requests do not arrive, or the probe never succeeds.
        ///
        /// ```yaml
        /// targetPort: web # the container's port is named `http`
        /// ```
        UNKNOWN_PORT = "unknown-port";

        /// A pod names a key that its ConfigMap or Secret lacks.
        ///
        /// The pod does not start, or an optional value is silently left out.
        ///
        /// ```yaml
        /// configMapKeyRef: {name: web, key: db-url} # the key is `db_url`
        /// ```
        MISSING_KEY = "missing-key";

        /// No object has a name, and one of the right kind has nearly that name.
        ///
        /// A pod does not start, a route has no backend, or a binding grants nothing.
        ///
        /// ```yaml
        /// serviceAccountName: deploer
        /// ```
        MISSPELT_REFERENCE = "misspelt-reference";

        /// The target of an autoscaler is of another kind, or cannot be scaled.
        ///
        /// The autoscaler does nothing.
        ///
        /// ```yaml
        /// scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: db} # `db` is a StatefulSet
        /// ```
        WRONG_TARGET = "wrong-target";

        /// The name of an image does not parse.
        ///
        /// The kubelet leaves the pod at `InvalidImageName`.
        ///
        /// ```yaml
        /// image: example.com/Shop:1.0
        /// ```
        INVALID_IMAGE = "invalid-image";

        /// A name makes the pods or jobs of a controller invalid.
        ///
        /// The server stores the workload, and refuses what its controller makes from it.
        ///
        /// ```yaml
        /// volumeClaimTemplates:
        ///   - metadata: {name: data.main}
        /// ```
        UNUSABLE_NAME = "unusable-name";
    }
}

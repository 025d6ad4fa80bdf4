//! Warnings about pods and pod templates.

use super::rules;

rules! {
    impl Warning {
        /// A container sets an environment variable twice.
        ///
        /// The later value silently wins, and `kubectl apply` may drop both when you remove one. A
        /// later value that refers to the earlier one, as `$(PATH):/app` does, is not reported.
        ///
        /// ```yaml
        /// env:
        ///   - {name: MODE, value: debug}
        ///   - {name: MODE, value: release}
        /// ```
        DUPLICATE_ENV = "duplicate-env";

        /// Two containers of a pod have a port of the same name.
        ///
        /// A Service that targets the name reaches only the first of them.
        ///
        /// ```yaml
        /// containers:
        ///   - ports: [{name: http, containerPort: 8080}]
        ///   - ports: [{name: http, containerPort: 9090}] # never reached by name
        /// ```
        DUPLICATE_PORT_NAME = "duplicate-port-name";

        /// A container port has `hostIP` but no `hostPort`.
        ///
        /// Nothing is bound on the node without `hostPort`, so the address has no effect.
        ///
        /// ```yaml
        /// ports:
        ///   - {containerPort: 8080, hostIP: 127.0.0.1}
        /// ```
        HOST_IP_WITHOUT_PORT = "host-ip-without-port";

        /// An entry of `imagePullSecrets` has no name.
        ///
        /// The kubelet skips it, so a private image fails to pull. It is often a template's value
        /// that was left empty.
        ///
        /// ```yaml
        /// imagePullSecrets:
        ///   - name: ""
        /// ```
        EMPTY_PULL_SECRET = "empty-pull-secret";

        /// A Secret is in `imagePullSecrets` twice.
        ///
        /// The list is merged by name, so patches and server-side apply may fail or drop both
        /// entries.
        ///
        /// ```yaml
        /// imagePullSecrets:
        ///   - name: registry
        ///   - name: registry
        /// ```
        DUPLICATE_PULL_SECRET = "duplicate-pull-secret";

        /// `terminationGracePeriodSeconds` is negative.
        ///
        /// It does not mean "wait for ever". Kubernetes takes it as 1, and kills the containers
        /// after a second.
        ///
        /// ```yaml
        /// terminationGracePeriodSeconds: -1
        /// ```
        NEGATIVE_GRACE_PERIOD = "negative-grace-period";

        /// An amount of memory or storage is not a whole number of bytes.
        ///
        /// The suffix `m` means thousandths, so `512m` is half a byte. Megabytes are `M`, and
        /// mebibytes `Mi`.
        ///
        /// ```yaml
        /// resources:
        ///   limits:
        ///     memory: 512m # should be 512Mi
        /// ```
        FRACTIONAL_BYTES = "fractional-bytes";

        /// A pod chooses nodes by a deprecated label.
        ///
        /// Newer nodes may not have the label, and the pod then stays pending. The hint names its
        /// replacement.
        ///
        /// ```yaml
        /// nodeSelector:
        ///   beta.kubernetes.io/arch: amd64 # use `kubernetes.io/arch`
        /// ```
        DEPRECATED_NODE_LABEL = "deprecated-node-label";

        /// A node affinity compares a label with a value that no label can have.
        ///
        /// The server accepts it in a preferred term, and before Kubernetes 1.33 in a required one,
        /// but no node can ever have that value.
        ///
        /// ```yaml
        /// matchExpressions:
        ///   - {key: zone, operator: In, values: ["eu west"]}
        /// ```
        NODE_AFFINITY_VALUE = "node-affinity-value";

        /// A pod affinity term or a topology spread constraint has no `labelSelector`.
        ///
        /// A missing selector matches no pod, so nothing is spread or kept apart, and a required
        /// affinity is never met.
        ///
        /// ```yaml
        /// topologySpreadConstraints:
        ///   - maxSkew: 1
        ///     topologyKey: topology.kubernetes.io/zone
        ///     whenUnsatisfiable: DoNotSchedule
        /// ```
        MISSING_LABEL_SELECTOR = "missing-label-selector";

        /// A pod has an alpha annotation that Kubernetes no longer reads.
        ///
        /// The pod runs without the priority or the sysctls that it asks for. The message names the
        /// field that replaced the annotation.
        ///
        /// ```yaml
        /// annotations:
        ///   scheduler.alpha.kubernetes.io/critical-pod: "" # use `priorityClassName`
        /// ```
        OBSOLETE_POD_ANNOTATION = "obsolete-pod-annotation";

        /// A seccomp profile is chosen only by an annotation.
        ///
        /// Kubernetes has ignored these annotations since 1.27, so the pod runs without the
        /// profile. Set `securityContext.seccompProfile`.
        ///
        /// ```yaml
        /// annotations:
        ///   seccomp.security.alpha.kubernetes.io/pod: runtime/default
        /// ```
        SECCOMP_ANNOTATION = "seccomp-annotation";

        /// A StatefulSet is accepted although its pod template is invalid.
        ///
        /// The server does not check the template's spec before Kubernetes 1.34, or in an update of
        /// a StatefulSet whose template was already invalid. It then refuses each pod, and only the
        /// StatefulSet's events say so.
        ///
        /// ```yaml
        /// kind: StatefulSet
        /// spec:
        ///   template:
        ///     spec:
        ///       containers:
        ///         - name: db # has no `image`
        /// ```
        STATEFULSET_POD_TEMPLATE = "statefulset-pod-template";

        /// A pod lists the same port twice, or two ports that differ only in `hostIP` or `hostPort`.
        ///
        /// Server-side apply refuses the repeat within one container, and `kubectl apply` may drop both
        /// entries when you remove one.
        ///
        /// ```yaml
        /// ports:
        ///   - {name: web, containerPort: 8080}
        ///   - {name: metrics, containerPort: 8080}
        /// ```
        DUPLICATE_PORT = "duplicate-port";

        /// An address is in `hostAliases` twice.
        ///
        /// The list is merged by address, so patches may drop an entry. Give one entry all the names.
        ///
        /// ```yaml
        /// hostAliases:
        ///   - {ip: 192.0.2.1, hostnames: [a.example.com]}
        ///   - {ip: 192.0.2.1, hostnames: [b.example.com]}
        /// ```
        DUPLICATE_HOST_ALIAS = "duplicate-host-alias";

        /// Two items of a volume are written to the same path, or one inside the other.
        ///
        /// One of them is lost, or the kubelet cannot mount the volume.
        ///
        /// ```yaml
        /// configMap:
        ///   name: settings
        ///   items:
        ///     - {key: a, path: conf}
        ///     - {key: b, path: conf/b}
        /// ```
        OVERLAPPING_PATHS = "overlapping-paths";

        /// An entry of a projected volume's `sources` is empty.
        ///
        /// It adds no file. Its source has often slipped out of it by wrong indentation.
        ///
        /// ```yaml
        /// projected:
        ///   sources: [{}]
        /// ```
        EMPTY_PROJECTION = "empty-projection";

        /// The name of a pod or workload is not a DNS label.
        ///
        /// It becomes part of its pods' host names, where a dot or a 64th character misleads or is cut off.
        ///
        /// ```yaml
        /// kind: Deployment
        /// metadata: {name: shop.example.com}
        /// ```
        NAME_NOT_DNS_LABEL = "name-not-dns-label";

        /// An indexed Job has more than 100,000 completions and runs more than 10,000 at once.
        ///
        /// The list of finished indexes may outgrow what the server can store, and the Job then never ends.
        ///
        /// ```yaml
        /// completionMode: Indexed
        /// completions: 500000
        /// parallelism: 20000
        /// ```
        OVERSIZED_JOB = "oversized-job";
    }
}

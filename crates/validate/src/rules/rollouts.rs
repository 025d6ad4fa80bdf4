//! What Argo Rollouts' controller finds in a Rollout itself.

use super::rules;

rules! {
    impl ControllerError {
        /// A count or a time in a Rollout's spec is negative.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. This covers
        /// `replicas`, `revisionHistoryLimit`, `minReadySeconds` and `progressDeadlineSeconds`.
        ///
        /// ```yaml
        /// spec:
        ///   revisionHistoryLimit: -1
        /// ```
        ROLLOUT_NEGATIVE_VALUE = "rollout-negative-value";

        /// A Rollout's `progressDeadlineSeconds` is not above its `minReadySeconds`.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. The deadline, 600
        /// seconds by default, would pass before any pod counted as available.
        ///
        /// ```yaml
        /// spec:
        ///   minReadySeconds: 900
        /// ```
        ROLLOUT_PROGRESS_DEADLINE = "rollout-progress-deadline";

        /// A Rollout's selector is missing, empty or malformed.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Only a Rollout
        /// that refers to a Deployment or ReplicaSet can go without one.
        ///
        /// ```yaml
        /// spec:
        ///   selector: {}
        /// ```
        ROLLOUT_SELECTOR = "rollout-selector";

        /// A Rollout's selector does not match the labels of its pod template.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It would never
        /// find the pods that it creates.
        ///
        /// ```yaml
        /// selector:
        ///   matchLabels: {app: shop}
        /// template:
        ///   metadata:
        ///     labels: {app: cart}
        /// ```
        ROLLOUT_TEMPLATE_LABELS = "rollout-template-labels";

        /// A Rollout's pod template is missing, or breaks Kubernetes' rules for pods.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It is stricter
        /// than the API server about variable names, DNS search domains, a `sleep` of 0 seconds, an
        /// init container's `resizePolicy` and a container's `restartPolicy`.
        ///
        /// ```yaml
        /// env:
        ///   - {name: "Logging:Level", value: debug} # write Logging__Level
        /// ```
        ROLLOUT_POD_TEMPLATE = "rollout-pod-template";

        /// A Rollout's `workloadRef` names an unsupported kind, or has a template beside it.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It takes the
        /// template from a Deployment, a ReplicaSet or a PodTemplate, and then the Rollout may not
        /// have its own.
        ///
        /// ```yaml
        /// workloadRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}
        /// ```
        ROLLOUT_WORKLOAD_REF = "rollout-workload-ref";

        /// A Rollout has no strategy, or has both.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Give exactly one
        /// of `canary` and `blueGreen`.
        ///
        /// ```yaml
        /// strategy: {} # for a plain rolling update, write `canary: {}`
        /// ```
        ROLLOUT_STRATEGY = "rollout-strategy";

        /// A blue-green Rollout has no active Service, or previews on the same one.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. The two Services
        /// must point at different versions during a release.
        ///
        /// ```yaml
        /// blueGreen:
        ///   activeService: shop
        ///   previewService: shop
        /// ```
        ROLLOUT_BLUE_GREEN_SERVICES = "rollout-blue-green-services";

        /// `scaleDownDelayRevisionLimit` is above `revisionHistoryLimit`.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It cannot keep
        /// more old ReplicaSets running than it keeps at all, which is 10 by default.
        ///
        /// ```yaml
        /// blueGreen:
        ///   scaleDownDelayRevisionLimit: 20
        /// ```
        ROLLOUT_REVISION_LIMIT = "rollout-revision-limit";

        /// A Rollout's `antiAffinity` has neither or both of its forms, or a weight outside 1 to
        /// 100.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Choose the
        /// preferred form with a weight, or the required one.
        ///
        /// ```yaml
        /// antiAffinity:
        ///   preferredDuringSchedulingIgnoredDuringExecution: {weight: 0}
        /// ```
        ROLLOUT_ANTI_AFFINITY = "rollout-anti-affinity";

        /// A canary's `maxSurge` and `maxUnavailable` are both 0.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It could neither
        /// add a new pod nor remove an old one.
        ///
        /// ```yaml
        /// canary:
        ///   maxSurge: 0
        ///   maxUnavailable: 0%
        /// ```
        ROLLOUT_ZERO_SURGE = "rollout-zero-surge";

        /// A canary lacks the stable or canary Service that its router needs, or names one Service
        /// for both.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Most routers
        /// split traffic between two Services, one for each version.
        ///
        /// ```yaml
        /// canary:
        ///   stableService: shop # has no `canaryService`
        ///   trafficRouting:
        ///     nginx: {stableIngress: shop}
        /// ```
        ROLLOUT_CANARY_SERVICES = "rollout-canary-services";

        /// A canary's `pingPong` lacks a Service, or a router that supports it.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It needs two
        /// different Services, and ALB with a `rootService`, Istio, or a plugin.
        ///
        /// ```yaml
        /// pingPong:
        ///   pingService: shop
        ///   pongService: shop
        /// ```
        ROLLOUT_PING_PONG = "rollout-ping-pong";

        /// `scaleDownDelaySeconds` or `dynamicStableScale` is set without a router, or both are
        /// set.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Each decides when
        /// the stable pods go after a router has moved their traffic, so they exclude each other.
        ///
        /// ```yaml
        /// canary:
        ///   dynamicStableScale: true # needs `trafficRouting`
        /// ```
        ROLLOUT_SCALE_DOWN = "rollout-scale-down";

        /// A traffic router does not name the objects that it should change.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. NGINX, ALB and
        /// Istio need either one object or a list, Ambassador its mappings, and App Mesh its
        /// virtual service.
        ///
        /// ```yaml
        /// trafficRouting:
        ///   nginx: {} # needs `stableIngress` or `stableIngresses`
        /// ```
        ROLLOUT_ROUTER_CONFIG = "rollout-router-config";

        /// A canary uses a feature that none of its routers supports.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. This covers
        /// `setCanaryScale`, header routes, mirror routes, experiment weights and
        /// `maxTrafficWeight`. The message lists the routers that have the feature.
        ///
        /// ```yaml
        /// trafficRouting:
        ///   nginx: {stableIngress: shop}
        /// steps:
        ///   - setMirrorRoute: {name: mirror} # needs Istio or a plugin
        /// ```
        ROLLOUT_ROUTER_FEATURE = "rollout-router-feature";

        /// A canary step does nothing, or does two things.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. The cause is
        /// usually a missing `- `, or a `pause:` without `{}`.
        ///
        /// ```yaml
        /// steps:
        ///   - setWeight: 20
        ///     pause: {} # should begin with `- `
        /// ```
        ROLLOUT_STEP_ACTION = "rollout-step-action";

        /// A step's `setWeight` is out of range.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. A weight goes
        /// from 0 to 100, or to `maxTrafficWeight` if that is set.
        ///
        /// ```yaml
        /// steps:
        ///   - setWeight: 120
        /// ```
        ROLLOUT_STEP_WEIGHT = "rollout-step-weight";

        /// A pause's `duration` is negative or unreadable.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Write seconds, or
        /// a number with `s`, `m` or `h`. There is no unit for days.
        ///
        /// ```yaml
        /// steps:
        ///   - pause: {duration: 1d} # write 24h
        /// ```
        ROLLOUT_PAUSE_DURATION = "rollout-pause-duration";

        /// A header or mirror route's match does not have exactly one test.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Give one of
        /// `exact`, `prefix` and `regex`. ALB supports only `exact`.
        ///
        /// ```yaml
        /// match:
        ///   - headerName: X-Canary
        ///     headerValue: {exact: "yes", prefix: "y"}
        /// ```
        ROLLOUT_ROUTE_MATCH = "rollout-route-match";

        /// A step sets a route that is not in `managedRoutes`.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It adds and
        /// removes only the routes that are listed there.
        ///
        /// ```yaml
        /// trafficRouting:
        ///   managedRoutes: [{name: beta}]
        /// steps:
        ///   - setHeaderRoute: {name: preview}
        /// ```
        ROLLOUT_MANAGED_ROUTE = "rollout-managed-route";

        /// An analysis argument reads a `metadata` field that the controller cannot read.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It reads `name`,
        /// `namespace`, `uid`, `labels['KEY']` and `annotations['KEY']`.
        ///
        /// ```yaml
        /// valueFrom:
        ///   fieldRef: {fieldPath: metadata.labels.app} # write metadata.labels['app']
        /// ```
        ROLLOUT_ARGUMENT_FIELD = "rollout-argument-field";
    }

    impl Warning {
        /// A Rollout has containers in its template beside a `workloadRef`.
        ///
        /// The controller uses the workload's template, so changes to the Rollout's own have no
        /// effect.
        ///
        /// ```yaml
        /// workloadRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
        /// template:
        ///   spec:
        ///     containers: [{name: app, image: shop}]
        /// ```
        ROLLOUT_TEMPLATE_IGNORED = "rollout-template-ignored";

        /// A Rollout's pod template has an unknown field where its CRD does not look.
        ///
        /// The CRD leaves volumes and resources untyped, and the controller drops what it does not
        /// know. A volume whose source is misspelt becomes an empty folder.
        ///
        /// ```yaml
        /// volumes:
        ///   - name: settings
        ///     configMpa: {name: shop} # should be `configMap`
        /// ```
        ROLLOUT_UNKNOWN_FIELD = "rollout-unknown-field";

        /// A Rollout's `maxSurge` or `maxUnavailable` is negative, unreadable or a quoted number.
        ///
        /// The controller accepts it, but reads any string as a percentage, and an unreadable one
        /// as 0.
        ///
        /// ```yaml
        /// maxSurge: "2" # means 2%, not 2 pods
        /// ```
        ROLLOUT_SURGE_VALUE = "rollout-surge-value";

        /// A canary's `trafficRouting` names no router.
        ///
        /// Pods are scaled as if a router split the traffic, but none does, so the weights mean
        /// nothing.
        ///
        /// ```yaml
        /// canary:
        ///   trafficRouting: {}
        /// ```
        ROLLOUT_NO_ROUTER = "rollout-no-router";

        /// `maxTrafficWeight` is below 1.
        ///
        /// It is the weight that stands for all the traffic, and the controller divides by it.
        ///
        /// ```yaml
        /// trafficRouting:
        ///   maxTrafficWeight: 0
        /// ```
        ROLLOUT_MAX_TRAFFIC_WEIGHT = "rollout-max-traffic-weight";

        /// A `setCanaryScale` step has negative replicas, or a weight out of range.
        ///
        /// The controller accepts the step, and then asks for a negative number of pods, or more
        /// than the Rollout has.
        ///
        /// ```yaml
        /// steps:
        ///   - setCanaryScale: {weight: 150}
        /// ```
        ROLLOUT_CANARY_SCALE = "rollout-canary-scale";
    }
}

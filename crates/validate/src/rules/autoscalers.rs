//! The rules of the Vertical Pod Autoscaler and of GKE's MultidimPodAutoscaler.

use super::rules;

rules! {
    impl ControllerError {
        /// A VerticalPodAutoscaler has no `targetRef`.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. It finds its pods
        /// only through the workload that this field names.
        ///
        /// ```yaml
        /// kind: VerticalPodAutoscaler
        /// spec:
        ///   updatePolicy: {updateMode: Recreate}
        /// ```
        VPA_TARGET = "vpa-target";

        /// A VerticalPodAutoscaler names more than one recommender.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. The field is a list,
        /// but only one entry is supported.
        ///
        /// ```yaml
        /// recommenders: [{name: frugal}, {name: default}]
        /// ```
        VPA_RECOMMENDERS = "vpa-recommenders";

        /// A VerticalPodAutoscaler's `updatePolicy` has no `updateMode`, or an unknown one.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. The mode has a
        /// default only while the whole policy is left out.
        ///
        /// ```yaml
        /// updatePolicy:
        ///   minReplicas: 2 # needs an `updateMode`
        /// ```
        VPA_UPDATE_MODE = "vpa-update-mode";

        /// `minReplicas` or `evictAfterOOMSeconds` of a VerticalPodAutoscaler is below 1.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. To let it evict a
        /// workload's only pod, write `minReplicas: 1`.
        ///
        /// ```yaml
        /// updatePolicy: {updateMode: Recreate, minReplicas: 0}
        /// ```
        VPA_EVICTION_LIMITS = "vpa-eviction-limits";

        /// A container policy has no container, an unknown mode, or controls limits while it is
        /// off.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. To cover every
        /// container, write `containerName: "*"`.
        ///
        /// ```yaml
        /// containerPolicies:
        ///   - maxAllowed: {cpu: 2} # needs a `containerName`
        /// ```
        VPA_CONTAINER_POLICY = "vpa-container-policy";

        /// A container policy's `minAllowed` or `maxAllowed` is too fine, or they are in the wrong
        /// order.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. CPU must be whole
        /// millicores, and memory whole bytes.
        ///
        /// ```yaml
        /// minAllowed: {memory: 2Gi}
        /// maxAllowed: {memory: 1Gi}
        /// ```
        VPA_RESOURCE_BOUNDS = "vpa-resource-bounds";

        /// A container policy's setting for the recommender is out of range.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. `oomBumpUpRatio` and
        /// the memory aggregation settings must be at least 1, and `oomMinBumpUp` at least 0.
        ///
        /// ```yaml
        /// oomBumpUpRatio: "0.5"
        /// ```
        VPA_RECOMMENDER_SETTING = "vpa-recommender-setting";

        /// A `startupBoost` lacks the figure that its type needs, or has one out of range.
        ///
        /// The Vertical Pod Autoscaler's admission webhook refuses the object. A `Factor` needs a
        /// `factor` of at least 1, and a `Quantity` a `quantity` in whole millicores.
        ///
        /// ```yaml
        /// startupBoost:
        ///   cpu: {type: Factor} # needs a `factor`
        /// ```
        VPA_STARTUP_BOOST = "vpa-startup-boost";

        /// A VerticalPodAutoscalerCheckpoint is not of version `v3`.
        ///
        /// The recommender does not load it, and starts the container's history again from nothing.
        ///
        /// ```yaml
        /// status:
        ///   version: v2
        /// ```
        VPA_CHECKPOINT_VERSION = "vpa-checkpoint-version";

        /// A checkpoint's histogram has a bucket or a weight out of range.
        ///
        /// The recommender does not load it, and starts the container's history again from nothing.
        /// Buckets go from 0 to 175.
        ///
        /// ```yaml
        /// cpuHistogram:
        ///   bucketWeights: {"200": 10000}
        /// ```
        VPA_CHECKPOINT_HISTOGRAM = "vpa-checkpoint-histogram";

        /// A MultidimPodAutoscaler has no target, or one without a replica count.
        ///
        /// It scales through the `scale` subresource, which a DaemonSet, Job, CronJob or Pod does
        /// not have.
        ///
        /// ```yaml
        /// scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: agent}
        /// ```
        MULTIDIM_TARGET = "multidim-target";

        /// A MultidimPodAutoscaler has no goal, or one that GKE does not support.
        ///
        /// It scales replicas only on the resource `cpu`, with a utilization from 0 to 100.
        ///
        /// ```yaml
        /// metrics:
        ///   - type: Resource
        ///     resource: {name: memory} # must be `cpu`
        /// ```
        MULTIDIM_GOAL = "multidim-goal";

        /// A MultidimPodAutoscaler's constraints are missing or malformed.
        ///
        /// It sets only the requests for `memory`. Replica counts may not be negative, and bounds
        /// must be quantities.
        ///
        /// ```yaml
        /// constraints:
        ///   containerControlledResources: [cpu] # must be `memory`
        /// ```
        MULTIDIM_CONSTRAINTS = "multidim-constraints";

        /// A MultidimPodAutoscaler's `updateMode` is not `Auto`.
        ///
        /// Unlike a VerticalPodAutoscaler, it has no other mode.
        ///
        /// ```yaml
        /// policy: {updateMode: Recreate}
        /// ```
        MULTIDIM_UPDATE_MODE = "multidim-update-mode";

        /// A container in the target of a MultidimPodAutoscaler requests no CPU.
        ///
        /// The autoscaler measures load against the CPU request, and never sets that request
        /// itself.
        ///
        /// ```yaml
        /// # The target's container:
        /// resources:
        ///   requests: {memory: 1Gi}
        /// ```
        MULTIDIM_CPU_REQUEST = "multidim-cpu-request";

        /// A MultidimPodAutoscaler constrains a container that its target does not have.
        ///
        /// The bounds apply to nothing, so the container that you meant has none.
        ///
        /// ```yaml
        /// container:
        ///   - name: wbe # the target calls it `web`
        /// ```
        MULTIDIM_UNKNOWN_CONTAINER = "multidim-unknown-container";
    }

    impl Warning {
        /// A VerticalPodAutoscaler uses a field behind a feature gate that is off by default.
        ///
        /// The admission webhook refuses the object unless it runs with the gate that the message
        /// names. Ignore this rule if yours does.
        ///
        /// ```yaml
        /// updatePolicy: {updateMode: InPlace}
        /// ```
        VPA_FEATURE_GATE = "vpa-feature-gate";

        /// A VerticalPodAutoscaler has the deprecated `updateMode: Auto`.
        ///
        /// It does the same as `Recreate`, and a later version of the API will remove it. Write
        /// `Recreate` or `InPlaceOrRecreate`.
        ///
        /// ```yaml
        /// updatePolicy: {updateMode: Auto}
        /// ```
        VPA_AUTO_MODE = "vpa-auto-mode";

        /// An entry of `controlledResources` is neither `cpu` nor `memory`.
        ///
        /// Version 1.7 accepts it and ignores it, so the resource that you meant is never scaled.
        /// Newer webhooks refuse it. Case matters.
        ///
        /// ```yaml
        /// controlledResources: [CPU, Memory] # write [cpu, memory]
        /// ```
        VPA_CONTROLLED_RESOURCE = "vpa-controlled-resource";

        /// A MultidimPodAutoscaler's target or container constraint has no name or kind.
        ///
        /// The CRD allows that, but the entry then refers to nothing.
        ///
        /// ```yaml
        /// scaleTargetRef: {apiVersion: apps/v1, kind: Deployment}
        /// ```
        MULTIDIM_MISSING_NAME = "multidim-missing-name";

        /// A MultidimPodAutoscaler's goal has no figure for its type, or a figure of 0.
        ///
        /// The replica count is the load divided by the goal, which then cannot be worked out.
        ///
        /// ```yaml
        /// target: {type: Utilization} # needs `averageUtilization`
        /// ```
        MULTIDIM_GOAL_VALUE = "multidim-goal-value";

        /// A MultidimPodAutoscaler has a maximum below its minimum, or a negative bound.
        ///
        /// No value fits such bounds, and Google does not document which of them wins.
        ///
        /// ```yaml
        /// global: {minReplicas: 5, maxReplicas: 2}
        /// ```
        MULTIDIM_BOUNDS = "multidim-bounds";
    }
}

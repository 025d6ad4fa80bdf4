# Vertical Pod Autoscaler 1.7.1.
prefix: io.k8s.autoscaler.vertical-pod-autoscaler.pkg.apis.autoscaling.k8s.io.v1
group: autoscaling.k8s.io
version: v1
kubernetes: "1.34"

kinds:
  VerticalPodAutoscaler:
    plural: verticalpodautoscalers
    shortNames: [vpa]
    subresources: {status: {}}
  VerticalPodAutoscalerCheckpoint:
    plural: verticalpodautoscalercheckpoints
    shortNames: [vpacheckpoint]

builtins:
  Quantity:
    pattern: '^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+))?$'

definitions:
  VerticalPodAutoscaler:
    description: Sets the resource requests of a workload's pods from what they have been using.
    required: [spec]
    properties:
      spec: {type: VerticalPodAutoscalerSpec, description: "What to scale, and within which limits."}
      status: {type: VerticalPodAutoscalerStatus, description: The latest recommendation.}

  VerticalPodAutoscalerList:
    description: A list of VerticalPodAutoscalers.
    required: [items]
    properties:
      <<: &list
        apiVersion: {type: string, description: The group and version of the list.}
        kind: {type: string, description: The kind of the list.}
        metadata: {type: meta.v1.ListMeta, description: The list's resource version and paging.}
      items: {type: list<VerticalPodAutoscaler>, description: The autoscalers.}

  VerticalPodAutoscalerSpec:
    description: What a VerticalPodAutoscaler scales, and within which limits.
    required: [targetRef]
    properties:
      targetRef: {type: autoscaling.v1.CrossVersionObjectReference, description: The workload whose pods are scaled.}
      updatePolicy: {type: PodUpdatePolicy, description: When a recommendation reaches the pods.}
      resourcePolicy: {type: PodResourcePolicy, description: Limits on what is recommended.}
      recommenders: {type: list<VerticalPodAutoscalerRecommenderSelector>, description: "At most one recommender, instead of the default one."}
      startupBoost: {type: StartupBoost, description: Extra resources while a pod starts. It needs the CPUStartupBoost gate.}

  VerticalPodAutoscalerRecommenderSelector:
    description: A recommender other than the default one.
    required: [name]
    properties:
      name: {type: string, description: The name that it runs under.}

  PodUpdatePolicy:
    description: When and how a recommendation reaches the pods.
    properties:
      updateMode: {type: UpdateMode, description: How pods are changed. The webhook wants it whenever this policy is present.}
      minReplicas: {type: int32, description: How many pods must be alive before one is evicted.}
      evictionRequirements: {type: list<EvictionRequirement>, description: Conditions that must all hold for an eviction.}
      evictAfterOOMSeconds: {type: int32, minimum: 1, description: A pod that runs out of memory this soon after starting may be evicted. It needs the PerVPAConfig gate.}

  UpdateMode:
    description: How pods get a recommendation. `Auto` is a deprecated name for `Recreate`.
    type: string
    enum: ["Off", Initial, Recreate, InPlaceOrRecreate, InPlace, Auto]

  EvictionRequirement:
    description: A condition for evicting a pod.
    required: [resources, changeRequirement]
    properties:
      resources: {type: list<string>, description: The resources to look at. One that meets the condition is enough.}
      changeRequirement: {type: EvictionChangeRequirement, description: The way in which the request must be about to change.}

  EvictionChangeRequirement:
    description: The direction of a change that justifies an eviction.
    type: string
    enum: [TargetHigherThanRequests, TargetLowerThanRequests]

  PodResourcePolicy:
    description: Limits on what is recommended for a pod.
    properties:
      containerPolicies: {type: list<ContainerResourcePolicy>, description: The limits for each container. A named entry is not merged with `*`.}

  ContainerResourcePolicy:
    description: Limits on what is recommended for one container.
    properties:
      containerName: {type: string, description: "The container, or `*` for those without an entry."}
      mode: {type: ContainerScalingMode, description: Whether the container is scaled; it is if absent.}
      minAllowed: {type: map<Quantity>, description: "The least to recommend, by resource."}
      maxAllowed: {type: map<Quantity>, description: "The most to recommend, by resource."}
      controlledResources: {type: list<string>, description: The resources to recommend; `cpu` and `memory` if absent.}
      controlledValues: {type: ContainerControlledValues, description: Whether limits move with requests; they do if absent.}
      oomBumpUpRatio: {type: Quantity, description: The factor by which memory is raised after it runs out. It needs the PerVPAConfig gate.}
      oomMinBumpUp: {type: Quantity, description: The least by which memory is raised after it runs out. It needs the PerVPAConfig gate.}
      memoryAggregationIntervalSeconds: {type: int32, minimum: 1, description: The span of time that gives one memory peak. It needs the PerVPAConfig gate.}
      memoryAggregationIntervalCount: {type: int64, minimum: 1, description: How many such spans are remembered. It needs the PerVPAConfig gate.}
      startupBoost: {type: StartupBoost, description: "Extra resources while the container starts, instead of the pod's setting."}

  ContainerScalingMode:
    description: Whether a container gets a recommendation.
    type: string
    enum: [Auto, "Off"]

  ContainerControlledValues:
    description: Which of a container's resource settings are changed.
    type: string
    enum: [RequestsAndLimits, RequestsOnly]

  StartupBoost:
    description: Extra resources for the time that a pod takes to start.
    properties:
      cpu: {type: GenericStartupBoost, description: The extra CPU.}

  GenericStartupBoost:
    description: The size and length of a boost.
    required: [type]
    properties:
      type: {type: StartupBoostType, description: Which of `factor` and `quantity` gives the size.}
      factor: {type: int32, description: What the request is multiplied by.}
      quantity: {type: Quantity, description: The size as an amount of the resource.}
      durationSeconds: {type: int32, description: How long the boost outlasts the pod becoming ready.}
    x-kubernetes-validations:
      - rule: "has(self.factor) ? self.type == 'Factor' : self.type != 'Factor'"
        message: must have `factor` if its type is Factor, and only then
      - rule: "has(self.quantity) ? self.type == 'Quantity' : self.type != 'Quantity'"
        message: must have `quantity` if its type is Quantity, and only then

  StartupBoostType:
    description: How the size of a boost is given.
    type: string
    enum: [Factor, Quantity]

  VerticalPodAutoscalerStatus:
    description: What the recommender has worked out.
    properties:
      recommendation: {type: RecommendedPodResources, description: The latest recommendation.}
      conditions: {type: list<VerticalPodAutoscalerCondition>, description: "Whether there is a recommendation, and what stands in its way."}
      observedGeneration: {type: int64, minimum: 0, description: The generation of the autoscaler that this status describes.}

  RecommendedPodResources:
    description: The recommendation for a pod.
    properties:
      containerRecommendations: {type: list<RecommendedContainerResources>, description: One for each container that is scaled.}

  RecommendedContainerResources:
    description: The recommendation for one container.
    required: [target]
    properties:
      containerName: {type: string, description: The container.}
      target: {type: map<Quantity>, description: The requests to set.}
      lowerBound: {type: map<Quantity>, description: Requests below these are worth raising.}
      upperBound: {type: map<Quantity>, description: Requests above these are worth lowering.}
      uncappedTarget: {type: map<Quantity>, description: The target before `minAllowed` and `maxAllowed` are applied.}

  VerticalPodAutoscalerCondition:
    description: One aspect of a VerticalPodAutoscaler's state.
    required: [type, status]
    properties:
      type: {type: VerticalPodAutoscalerConditionType, description: The aspect.}
      status: {type: string, description: "`True`, `False` or `Unknown`."}
      lastTransitionTime: {type: meta.v1.Time, description: When its status last changed.}
      reason: {type: string, description: "The cause, as one word for programs."}
      message: {type: string, description: "The cause, for people."}
      observedGeneration: {type: int64, minimum: 0, description: The generation of the autoscaler that it describes.}

  VerticalPodAutoscalerConditionType:
    description: The aspects of a VerticalPodAutoscaler's state.
    type: string
    knownValues: [RecommendationProvided, LowConfidence, NoPodsMatched, FetchingHistory, ConfigDeprecated, ConfigUnsupported]

  VerticalPodAutoscalerCheckpoint:
    description: The recommender's memory of one container's usage, saved so that it outlives a restart.
    properties:
      spec: {type: VerticalPodAutoscalerCheckpointSpec, description: Whose usage this is.}
      status: {type: VerticalPodAutoscalerCheckpointStatus, description: The usage.}

  VerticalPodAutoscalerCheckpointList:
    description: A list of VerticalPodAutoscalerCheckpoints.
    required: [items]
    properties:
      <<: *list
      items: {type: list<VerticalPodAutoscalerCheckpoint>, description: The checkpoints.}

  VerticalPodAutoscalerCheckpointSpec:
    description: The container that a checkpoint is about.
    properties:
      vpaObjectName: {type: string, description: The VerticalPodAutoscaler.}
      containerName: {type: string, description: The container.}

  VerticalPodAutoscalerCheckpointStatus:
    description: The usage of one container, as two histograms.
    properties:
      version: {type: string, description: The format of the checkpoint. The recommender loads only `v3`.}
      cpuHistogram: {type: HistogramCheckpoint, description: "The CPU samples, in cores."}
      memoryHistogram: {type: HistogramCheckpoint, description: "The memory peaks, in bytes."}
      firstSampleStart: {type: meta.v1.Time, nullable: true, description: When the first CPU sample was taken.}
      lastSampleStart: {type: meta.v1.Time, nullable: true, description: When the last CPU sample was taken.}
      totalSamplesCount: {type: integer, description: How many CPU samples there have been.}
      lastUpdateTime: {type: meta.v1.Time, nullable: true, description: When the checkpoint was written.}

  HistogramCheckpoint:
    description: A histogram with 176 buckets, each 5% wider than the one before.
    properties:
      bucketWeights:
        type: object
        x-kubernetes-preserve-unknown-fields: true
        description: A whole number for each bucket's index, scaled so that the heaviest is 10000.
      totalWeight: {type: number, description: The sum of the weights before they were scaled.}
      referenceTimestamp: {type: meta.v1.Time, nullable: true, description: The instant from which the decay of samples is reckoned.}

definitions:
  Rollout:
    description: A workload like a Deployment, whose updates go out as a canary or blue-green release.
    required: [spec]
    properties:
      spec: {type: RolloutSpec, description: "What to run, and how to release it."}
      status: {type: RolloutStatus, description: Where the release stands.}

  RolloutList:
    description: A list of Rollouts.
    required: [items]
    properties:
      apiVersion: {type: string, description: The group and version of the list.}
      kind: {type: string, description: The kind of the list.}
      metadata: {type: meta.v1.ListMeta, description: The list's resource version and paging.}
      items: {type: list<Rollout>, description: The Rollouts.}

  RolloutSpec:
    description: What a Rollout runs, and how it releases a change.
    properties:
      replicas: {type: int32, description: How many pods to run; 1 if absent.}
      selector:
        type: meta.v1.LabelSelector
        description: Which pods are this Rollout's. It must match the template's labels, and cannot change.
        x-kubernetes-validations:
          - {rule: oldSelf == self, message: cannot change once the Rollout exists}
      template: {type: core.v1.PodTemplateSpec, description: The pods to run. Changing it starts a release.}
      workloadRef: {type: ObjectRef, description: "A workload whose pod template is used, instead of `template`."}
      strategy: {type: RolloutStrategy, description: How new pods replace the old.}
      minReadySeconds: {type: int32, description: How long a pod must stay ready to count as available; 0 if absent.}
      rollbackWindow: {type: RollbackWindowSpec, description: The recent revisions that a rollback reaches without running the steps.}
      revisionHistoryLimit: {type: int32, description: How many old ReplicaSets to keep; 10 if absent.}
      paused: {type: boolean, description: Holds the release where it is.}
      progressDeadlineSeconds: {type: int32, description: "How long a release may stall, pauses aside, before it is degraded; 600 if absent."}
      progressDeadlineAbort: {type: boolean, description: Aborts a release that misses its progress deadline.}
      restartAt: {type: meta.v1.Time, description: Pods older than this time are replaced.}
      analysis: {type: AnalysisRunStrategy, description: How many finished analyses and experiments to keep.}

  ObjectRef:
    description: A Deployment, ReplicaSet or PodTemplate in the Rollout's namespace.
    properties:
      apiVersion: {type: string, description: Its group and version.}
      kind: {type: string, description: Its kind.}
      name: {type: string, description: Its name.}
      scaleDown: {type: string, description: "When a Deployment is scaled to zero: `never`, `onsuccess` or `progressively`."}

  RollbackWindowSpec:
    description: How far back a rollback may go and still skip the steps.
    properties:
      revisions: {type: int32, description: The number of revisions.}

  AnalysisRunStrategy:
    description: How many finished AnalysisRuns and Experiments a Rollout keeps.
    properties:
      successfulRunHistoryLimit: {type: int32, description: How many that succeeded; 5 if absent.}
      unsuccessfulRunHistoryLimit: {type: int32, description: How many that did not; 5 if absent.}

  RolloutStrategy:
    description: The kind of release. Set exactly one field.
    properties:
      blueGreen: {type: BlueGreenStrategy, description: "Start the new version beside the old, then switch all traffic at once."}
      canary: {type: CanaryStrategy, description: Move to the new version step by step.}

  BlueGreenStrategy:
    description: A release that switches a Service from the old pods to the new in one move.
    required: [activeService]
    properties:
      activeService: {type: string, description: The Service that carries live traffic.}
      previewService: {type: string, description: A Service that reaches the new pods before the switch.}
      previewReplicaCount: {type: int32, description: How many new pods run before promotion; all of them if absent.}
      autoPromotionEnabled: {type: boolean, description: Whether the switch happens without a person; true if absent.}
      autoPromotionSeconds: {type: int32, description: How long to wait before an automatic promotion.}
      maxUnavailable: {type: IntOrString, description: "How many pods a restart may take down at once, as a count or a percentage."}
      scaleDownDelaySeconds: {type: int32, description: How long the old pods stay after the switch; 30 if absent.}
      scaleDownDelayRevisionLimit: {type: int32, description: How many old ReplicaSets may be waiting out that delay.}
      abortScaleDownDelaySeconds: {type: int32, description: "How long the new pods stay after an abort; 30 if absent, for ever if 0."}
      prePromotionAnalysis: {type: RolloutAnalysis, description: An analysis that must succeed before the switch.}
      postPromotionAnalysis: {type: RolloutAnalysis, description: "An analysis after the switch, whose failure switches back."}
      antiAffinity: {type: AntiAffinity, description: Keeps new pods off the nodes of the old.}
      previewMetadata: {type: PodTemplateMetadata, description: Labels and annotations that pods carry while in preview.}
      activeMetadata: {type: PodTemplateMetadata, description: Labels and annotations that pods carry while active.}

  CanaryStrategy:
    description: A release that gives the new version a growing share of the traffic.
    properties:
      steps: {type: list<CanaryStep>, description: "What an update does, in order. Without steps it is a rolling update."}
      canaryService: {type: string, description: A Service that reaches only the new pods.}
      stableService: {type: string, description: A Service that reaches only the old pods.}
      trafficRouting: {type: RolloutTrafficRouting, description: "The router that splits traffic. Without one, traffic follows the pod counts."}
      maxSurge: {type: IntOrString, description: "How many pods may run beyond `replicas`, as a count or a percentage; 25% if absent."}
      maxUnavailable: {type: IntOrString, description: "How many pods may be unavailable, as a count or a percentage; 25% if absent."}
      analysis: {type: RolloutAnalysisBackground, description: "An analysis that runs beside the steps, and aborts the release if it fails."}
      antiAffinity: {type: AntiAffinity, description: Keeps new pods off the nodes of the old.}
      canaryMetadata: {type: PodTemplateMetadata, description: Labels and annotations that pods carry while they are the canary.}
      stableMetadata: {type: PodTemplateMetadata, description: Labels and annotations that pods carry while they are stable.}
      scaleDownDelaySeconds: {type: int32, description: "With a router, how long the old pods stay after promotion; 30 if absent."}
      scaleDownDelayRevisionLimit: {type: int32, description: How many old ReplicaSets may be waiting out that delay.}
      abortScaleDownDelaySeconds: {type: int32, description: "With a router, how long the canary stays after an abort; 30 if absent, for ever if 0."}
      dynamicStableScale: {type: boolean, description: "With a router, shrinks the stable side as it loses traffic."}
      pingPong: {type: PingPongSpec, description: Two Services that take turns as stable and canary.}
      minPodsPerReplicaSet: {type: int32, description: "With a router, the fewest pods of a side that has any."}
      replicaProgressThreshold: {type: ReplicaProgressThreshold, description: How many of a step's pods must be available to move on; all if absent.}

  PingPongSpec:
    description: Two Services that swap the roles of stable and canary at each release.
    required: [pingService, pongService]
    properties:
      pingService: {type: string, description: The first Service.}
      pongService: {type: string, description: The second Service.}

  ReplicaProgressThreshold:
    description: How many available pods are enough for a step to count as scaled.
    required: [type, value]
    properties:
      type: {type: ProgressType, description: The unit of `value`.}
      value: {type: int32, description: The percentage or the number of pods.}

  ProgressType:
    description: The unit of a progress threshold.
    type: string
    knownValues: [Percent, Pods]

  AntiAffinity:
    description: How firmly the new pods avoid the nodes of the old. Set exactly one field.
    properties:
      preferredDuringSchedulingIgnoredDuringExecution: {type: PreferredDuringSchedulingIgnoredDuringExecution, description: Avoid them where possible.}
      requiredDuringSchedulingIgnoredDuringExecution: {type: RequiredDuringSchedulingIgnoredDuringExecution, description: Always avoid them.}

  PreferredDuringSchedulingIgnoredDuringExecution:
    description: An anti-affinity that the scheduler may overrule.
    required: [weight]
    properties:
      weight: {type: int32, description: "Its strength, from 1 to 100."}

  RequiredDuringSchedulingIgnoredDuringExecution:
    description: An anti-affinity that the scheduler must honour. It has no settings.
    type: object

  PodTemplateMetadata:
    description: Labels and annotations to add to pods.
    properties:
      labels: {type: map<string>, description: The labels.}
      annotations: {type: map<string>, description: The annotations.}

  DurationString:
    description: A length of time in Go's notation, with a unit, such as `90s` or `1h30m`.
    type: string

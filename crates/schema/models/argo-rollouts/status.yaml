definitions:
  RolloutStatus:
    description: What the controller has seen and done for a Rollout.
    properties:
      phase: {type: RolloutPhase, description: The state in one word.}
      message: {type: string, description: Why it is in that phase.}
      conditions: {type: list<RolloutCondition>, description: The state in detail.}
      observedGeneration: {type: string, description: The generation of the Rollout that this status describes.}
      workloadObservedGeneration: {type: string, description: The generation of the referenced workload that it describes.}
      replicas: {type: int32, description: How many pods exist.}
      updatedReplicas: {type: int32, description: How many have the newest template.}
      readyReplicas: {type: int32, description: How many are ready.}
      availableReplicas: {type: int32, description: How many have been ready for `minReadySeconds`.}
      HPAReplicas: {type: int32, description: The count that the `scale` subresource reports.}
      selector: {type: string, description: The selector that the `scale` subresource reports.}
      currentPodHash: {type: string, description: The hash of the newest pod template.}
      stableRS: {type: string, description: The hash of the last pod template that was released in full.}
      currentStepHash: {type: string, description: "The hash of the steps, by which a change to them is noticed."}
      currentStepIndex: {type: int32, description: "The step in progress, from 0; the number of steps once all are done."}
      collisionCount: {type: int32, description: A counter that keeps the names of ReplicaSets apart.}
      pauseConditions: {type: list<PauseCondition>, description: Why the controller has paused the release.}
      controllerPause: {type: boolean, description: Whether the pause is the controller's own.}
      abort: {type: boolean, description: Whether the release is aborted. Setting it aborts one.}
      abortedAt: {type: meta.v1.Time, description: When it was aborted.}
      promoteFull: {type: boolean, description: "Skips the remaining steps, pauses and analyses."}
      restartedAt: {type: meta.v1.Time, description: The `restartAt` that was last carried out.}
      canary: {type: CanaryStatus, description: The state of a canary release.}
      blueGreen: {type: BlueGreenStatus, description: The state of a blue-green release.}
      alb: {type: ALBStatus, description: The AWS resources behind the Ingress.}
      albs: {type: list<ALBStatus>, description: The AWS resources behind each of several Ingresses.}
      duration: {type: RolloutDurationStatus, description: How long the latest release has taken. Not in Argo Rollouts 1.9.}

  RolloutDurationStatus:
    description: The times of one release, and how it ended.
    properties:
      rolloutStartedAt: {type: meta.v1.Time, description: When the release began.}
      manualPauseStartedAt: {type: meta.v1.Time, description: "When it began to wait for a promotion, if it is waiting now."}
      totalManualPauseDurationSeconds: {type: int64, description: How long it has waited for promotions in all.}
      finishedAt: {type: meta.v1.Time, description: When it ended. Absent while it goes on.}
      completionStatus: {type: CompletionStatus, description: "How it ends, which may be known before it does."}

  CompletionStatus:
    description: How a release ends.
    type: string
    knownValues: [Promoted, FastPromoted, Aborted, Superseded, RolledBack, FastRolledBack]

  RolloutPhase:
    description: The state of a Rollout in one word.
    type: string
    knownValues: [Healthy, Degraded, Progressing, Paused]

  RolloutCondition:
    description: One aspect of a Rollout's state.
    required: &condition-required [type, status, lastUpdateTime, lastTransitionTime, reason, message]
    properties:
      type: {type: RolloutConditionType, description: The aspect.}
      <<: &condition
        status: {type: string, description: "`True`, `False` or `Unknown`."}
        lastUpdateTime: {type: meta.v1.Time, description: When it was last written.}
        lastTransitionTime: {type: meta.v1.Time, description: When its status last changed.}
        reason: {type: string, description: "The cause, as one word for programs."}
        message: {type: string, description: "The cause, for people."}

  RolloutConditionType:
    description: The aspects of a Rollout's state.
    type: string
    knownValues: [InvalidSpec, Available, Progressing, ReplicaFailure, Paused, Completed, Healthy]

  ExperimentCondition:
    description: One aspect of an Experiment's state.
    required: *condition-required
    properties:
      type: {type: ExperimentConditionType, description: The aspect.}
      <<: *condition

  ExperimentConditionType:
    description: The aspects of an Experiment's state.
    type: string
    knownValues: [InvalidSpec, Completed, Progressing, Running, ReplicaFailure]

  PauseCondition:
    description: One cause of a pause.
    required: [reason, startTime]
    properties:
      reason: {type: PauseReason, description: The cause.}
      startTime: {type: meta.v1.Time, description: When it began.}

  PauseReason:
    description: Why the controller paused a release.
    type: string
    knownValues: [InconclusiveAnalysisRun, InconclusiveExperiment, CanaryPauseStep, BlueGreenPause]

  BlueGreenStatus:
    description: The state of a blue-green release.
    properties:
      activeSelector: {type: string, description: The pod template hash that the active Service selects.}
      previewSelector: {type: string, description: The pod template hash that the preview Service selects.}
      scaleUpPreviewCheckPoint: {type: boolean, description: Whether the preview is cleared to grow to full size.}
      prePromotionAnalysisRunStatus: {type: RolloutAnalysisRunStatus, description: The analysis before the switch.}
      postPromotionAnalysisRunStatus: {type: RolloutAnalysisRunStatus, description: The analysis after the switch.}

  CanaryStatus:
    description: The state of a canary release.
    properties:
      currentStepAnalysisRunStatus: {type: RolloutAnalysisRunStatus, description: The analysis of the step in progress.}
      currentBackgroundAnalysisRunStatus: {type: RolloutAnalysisRunStatus, description: The background analysis.}
      currentExperiment: {type: string, description: The name of the Experiment in progress.}
      weights: {type: TrafficWeights, description: The weights last given to the router.}
      stablePingPong: {type: PingPongType, description: Which of the two ping-pong Services is stable now.}
      stepPluginStatuses: {type: list<StepPluginStatus>, description: What the plugin steps have done.}

  PingPongType:
    description: One of the two ping-pong Services.
    type: string
    knownValues: [ping, pong]

  TrafficWeights:
    description: How a router was told to split the traffic.
    required: [canary, stable]
    properties:
      canary: {type: WeightDestination, description: The share of the new pods.}
      stable: {type: WeightDestination, description: The share of the old pods.}
      additional: {type: list<WeightDestination>, description: The shares of an experiment's pods.}
      verified: {type: boolean, description: "Whether the router confirmed the split, if it is able to."}

  WeightDestination:
    description: One share of the traffic, and where it goes.
    required: [weight]
    properties:
      weight: {type: int32, description: The share.}
      serviceName: {type: string, description: The Service that gets it.}
      podTemplateHash: {type: string, description: The version behind that Service.}

  RolloutAnalysisRunStatus:
    description: An AnalysisRun that a Rollout started.
    required: [name, status]
    properties:
      name: {type: string, description: Its name.}
      status: {type: AnalysisPhase, description: Its phase.}
      message: {type: string, description: Why it is in that phase.}

  StepPluginStatus:
    description: One operation of a plugin step.
    required: [index, name, operation]
    properties:
      index: {type: int32, description: The index of the step.}
      name: {type: string, description: The plugin.}
      operation: {type: StepPluginOperation, description: What the plugin was asked to do.}
      phase: {type: StepPluginPhase, description: How far it has got.}
      message: {type: string, description: Why it is in that phase.}
      startedAt: {type: meta.v1.Time, description: When it began.}
      updatedAt: {type: meta.v1.Time, description: When it last reported.}
      finishedAt: {type: meta.v1.Time, description: When it ended.}
      backoff: {type: DurationString, description: How long until the plugin is called again.}
      executions: {type: int32, description: How often it has been called.}
      disabled: {type: boolean, description: Whether the plugin is turned off in the controller.}
      status: {type: AnyObject, description: State that the plugin keeps between calls.}

  StepPluginOperation:
    description: What a step plugin can be asked to do.
    type: string
    knownValues: [Run, Terminate, Abort]

  StepPluginPhase:
    description: How far an operation of a step plugin has got.
    type: string
    knownValues: [Running, Successful, Failed, Error]

  ALBStatus:
    description: The AWS resources behind one Ingress.
    properties:
      ingress: {type: string, description: The Ingress.}
      loadBalancer: {type: AwsResourceRef, description: Its load balancer.}
      canaryTargetGroup: {type: AwsResourceRef, description: The target group of the new pods.}
      stableTargetGroup: {type: AwsResourceRef, description: The target group of the old pods.}

  AwsResourceRef:
    description: A resource in AWS.
    required: [name, arn]
    properties:
      name: {type: string, description: Its name.}
      arn: {type: string, description: Its Amazon Resource Name.}
      fullName: {type: string, description: "Its name with its id, as CloudWatch knows it."}

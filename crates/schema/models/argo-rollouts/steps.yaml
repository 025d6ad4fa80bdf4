definitions:
  CanaryStep:
    description: One step of a canary release. It normally sets exactly one field.
    properties:
      setWeight: {type: int32, description: "Gives the canary this share of the traffic, out of 100 or of `maxTrafficWeight`."}
      pause: {type: RolloutPause, description: "Waits for a time, or for a promotion."}
      experiment: {type: RolloutExperimentStep, description: "Runs extra pods of either version for a while, to compare them."}
      analysis: {type: RolloutAnalysis, description: Waits for an analysis to succeed.}
      setCanaryScale: {type: SetCanaryScale, description: Sizes the canary apart from its traffic. It needs a router.}
      setHeaderRoute: {type: SetHeaderRoute, description: Sends requests with certain headers to the canary.}
      setMirrorRoute: {type: SetMirrorRoute, description: Sends the canary a copy of certain requests.}
      plugin: {type: PluginStep, description: Runs a step plugin.}

  RolloutPause:
    description: A wait between steps.
    properties:
      duration: {type: IntOrString, description: "Seconds, or a duration such as `10m`. If absent, the wait ends only with a promotion."}

  SetCanaryScale:
    description: The size of the canary from this step on, whatever its traffic.
    properties:
      weight: {type: int32, description: "The size as a share of the Rollout's `replicas`."}
      replicas: {type: int32, description: The size in pods. It wins over `weight`.}
      matchTrafficWeight: {type: boolean, description: Makes the size follow the traffic again. It wins over both.}

  SetHeaderRoute:
    description: A route that picks the canary by request headers.
    properties:
      name: {type: string, description: The route's name among `managedRoutes`.}
      match: {type: list<HeaderRoutingMatch>, description: "The headers to look for. If absent, the route is removed."}

  HeaderRoutingMatch:
    description: A condition on one request header.
    required: [headerName, headerValue]
    properties:
      headerName: {type: string, description: The header.}
      headerValue: {type: StringMatch, description: What it must hold.}

  SetMirrorRoute:
    description: A route that copies requests to the canary and discards its answers.
    required: [name]
    properties:
      name: {type: string, description: The route's name among `managedRoutes`.}
      match: {type: list<RouteMatch>, description: "The requests to copy. If absent, the route is removed."}
      percentage: {type: int32, description: How much of the matching traffic to copy.}

  RouteMatch:
    description: Conditions that a request must all meet.
    properties:
      method: {type: StringMatch, description: The HTTP method.}
      path: {type: StringMatch, description: The path of the URL.}
      headers: {type: map<StringMatch>, description: "The headers, by name."}

  StringMatch:
    description: A test of a string. Set exactly one field.
    properties:
      exact: {type: string, description: The whole string.}
      prefix: {type: string, description: How it begins.}
      regex: {type: string, description: A regular expression that it matches.}

  PluginStep:
    description: A step that a plugin of the controller carries out.
    required: [name]
    properties:
      name: {type: string, description: The name that the plugin is registered under.}
      config: {type: AnyObject, description: Settings that only the plugin reads.}

  RolloutExperimentStep:
    description: An Experiment that a release runs and waits for.
    required: [templates]
    properties:
      templates: {type: list<RolloutExperimentTemplate>, description: "The sets of pods to run, on top of the Rollout's own."}
      duration: {type: DurationString, description: How long to run once every set is available.}
      analyses: {type: list<RolloutExperimentStepAnalysisTemplateRef>, description: The analyses that judge it.}
      dryRun: {type: list<DryRun>, description: Metrics whose results do not count.}
      analysisRunMetadata: {type: AnalysisRunMetadata, description: Labels and annotations for its AnalysisRuns.}
      scaleDownDelaySeconds: {type: int32, description: How long its pods stay after it ends; 30 if absent.}

  RolloutExperimentTemplate:
    description: One set of pods in an experiment step, copied from the stable or the canary version.
    required: [name, specRef]
    properties:
      name: {type: string, description: A name that is unique within the experiment.}
      specRef: {type: ReplicaSetSpecRef, description: The version to copy.}
      replicas: {type: int32, description: "How many pods to run; 1 if absent, whatever the weight."}
      weight: {type: int32, description: "Its share of the traffic, taken from the stable side. It needs a router."}
      metadata: {type: PodTemplateMetadata, description: Labels and annotations to add to the pods.}
      selector: {type: meta.v1.LabelSelector, description: A selector instead of the Rollout's.}
      service: {type: TemplateService, description: Asks for a Service in front of the pods.}

  ReplicaSetSpecRef:
    description: One of the two versions in a canary release.
    type: string
    knownValues: [canary, stable]

  RolloutExperimentStepAnalysisTemplateRef:
    description: An analysis of an experiment step.
    required: [name, templateName]
    properties:
      name: {type: string, description: A name that is unique within the experiment.}
      templateName: {type: string, description: The template to run.}
      clusterScope: {type: boolean, description: Whether that is a ClusterAnalysisTemplate.}
      args: {type: list<AnalysisRunArgument>, description: Values for the template's arguments.}
      requiredForCompletion: {type: boolean, description: "Makes the experiment end with this analysis, not with its duration."}

  RolloutAnalysis:
    description: Analysis templates that a release runs together, as one AnalysisRun.
    properties: &analysis
      templates: {type: list<AnalysisTemplateRef>, description: The templates to combine.}
      args: {type: list<AnalysisRunArgument>, description: Values for their arguments.}
      dryRun: {type: list<DryRun>, description: Metrics whose results do not count.}
      measurementRetention: {type: list<MeasurementRetention>, description: "How many measurements to keep, by metric."}
      analysisRunMetadata: {type: AnalysisRunMetadata, description: Labels and annotations for the AnalysisRun.}

  RolloutAnalysisBackground:
    description: An analysis that runs for as long as the steps do.
    properties:
      <<: *analysis
      startingStep: {type: int32, description: The index of the step at which it starts; 0 if absent.}

  AnalysisTemplateRef:
    description: An AnalysisTemplate or a ClusterAnalysisTemplate, by name.
    properties:
      templateName: {type: string, description: Its name.}
      clusterScope: {type: boolean, description: Whether it is a ClusterAnalysisTemplate.}

  AnalysisRunMetadata:
    description: Labels and annotations to add to an AnalysisRun.
    properties:
      labels: {type: map<string>, description: The labels.}
      annotations: {type: map<string>, description: The annotations.}

  AnalysisRunArgument:
    description: A value that a Rollout gives to an argument of an analysis.
    required: [name]
    properties:
      name: {type: string, description: The argument.}
      value: {type: string, description: The value itself.}
      valueFrom: {type: ArgumentValueFrom, description: Where to read the value.}

  ArgumentValueFrom:
    description: Where in a Rollout an argument's value is read.
    properties:
      podTemplateHashValue: {type: ValueFromPodTemplateHash, description: The pod template hash of this version.}
      fieldRef: {type: FieldRef, description: A field of the Rollout.}

  ValueFromPodTemplateHash:
    description: The version whose pod template hash is wanted.
    type: string
    knownValues: [Stable, Latest]

  FieldRef:
    description: A field of an object.
    required: [fieldPath]
    properties:
      fieldPath: {type: string, description: "Its path, such as `metadata.labels['app']`."}

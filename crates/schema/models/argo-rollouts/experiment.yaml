definitions:
  Experiment:
    description: Sets of pods that run side by side for a while, with analyses that compare them.
    required: [spec]
    properties:
      spec: {type: ExperimentSpec, description: "What to run, and for how long."}
      status: {type: ExperimentStatus, description: Where the experiment stands.}

  ExperimentList:
    description: A list of Experiments.
    required: [items]
    properties:
      apiVersion: {type: string, description: The group and version of the list.}
      kind: {type: string, description: The kind of the list.}
      metadata: {type: meta.v1.ListMeta, description: The list's resource version and paging.}
      items: {type: list<Experiment>, description: The Experiments.}

  ExperimentSpec:
    description: What an Experiment runs, and for how long.
    required: [templates]
    properties:
      templates: {type: list<TemplateSpec>, description: "The sets of pods, a ReplicaSet each."}
      duration: {type: DurationString, description: How long to run once every set is available; until terminated if absent.}
      analyses: {type: list<ExperimentAnalysisTemplateRef>, description: The analyses that judge it.}
      progressDeadlineSeconds: {type: int32, description: How long the pods may take to become available; 600 if absent.}
      scaleDownDelaySeconds: {type: int32, description: How long the pods stay after it ends; 30 if absent.}
      terminate: {type: boolean, description: Ends it now.}
      dryRun: {type: list<DryRun>, description: Metrics whose results do not count.}
      measurementRetention: {type: list<MeasurementRetention>, description: "How many measurements to keep, by metric."}
      analysisRunMetadata: {type: AnalysisRunMetadata, description: Labels and annotations for its AnalysisRuns.}

  TemplateSpec:
    description: One set of pods in an Experiment.
    required: [name, selector, template]
    properties:
      name: {type: string, description: A name that is unique within the Experiment.}
      replicas: {type: int32, description: How many pods to run; 1 if absent.}
      minReadySeconds: {type: int32, description: How long a pod must stay ready to count as available.}
      selector: {type: meta.v1.LabelSelector, description: Which pods are this set's.}
      template: {type: core.v1.PodTemplateSpec, description: The pods to run.}
      service: {type: TemplateService, description: Asks for a Service in front of the pods.}

  TemplateService:
    description: A Service for one set of an experiment's pods.
    properties:
      name: {type: string, description: Its name; the ReplicaSet's if absent.}

  ExperimentAnalysisTemplateRef:
    description: An analysis of an Experiment.
    required: [name, templateName]
    properties:
      name: {type: string, description: A name that is unique within the Experiment.}
      templateName: {type: string, description: The template to run.}
      clusterScope: {type: boolean, description: Whether that is a ClusterAnalysisTemplate.}
      args: {type: list<Argument>, description: Values for the template's arguments.}
      requiredForCompletion: {type: boolean, description: "Makes the Experiment end with this analysis, not with its duration."}

  ExperimentStatus:
    description: What the controller has seen and done for an Experiment.
    properties:
      phase: {type: AnalysisPhase, description: The state in one word.}
      message: {type: string, description: Why it is in that phase.}
      conditions: {type: list<ExperimentCondition>, description: The state in detail.}
      availableAt: {type: meta.v1.Time, description: "When every set was first available, from which the duration counts."}
      templateStatuses: {type: list<TemplateStatus>, description: The state of each set of pods.}
      analysisRuns: {type: list<ExperimentAnalysisRunStatus>, description: The state of each analysis.}

  TemplateStatus:
    description: The state of one set of pods in an Experiment.
    required: [name, replicas, updatedReplicas, readyReplicas, availableReplicas]
    properties:
      name: {type: string, description: The set.}
      status: {type: TemplateStatusCode, description: Its state in one word.}
      message: {type: string, description: Why it is in that state.}
      lastTransitionTime: {type: meta.v1.Time, description: When it last made progress.}
      replicas: {type: int32, description: How many pods exist.}
      updatedReplicas: {type: int32, description: How many have the set's template.}
      readyReplicas: {type: int32, description: How many are ready.}
      availableReplicas: {type: int32, description: How many have been ready for `minReadySeconds`.}
      collisionCount: {type: int32, description: A counter that keeps the names of ReplicaSets apart.}
      serviceName: {type: string, description: The Service in front of the pods.}
      podTemplateHash: {type: string, description: The hash of the set's template.}

  TemplateStatusCode:
    description: The state of a set of experiment pods in one word.
    type: string
    knownValues: [Progressing, Running, Successful, Failed, Error]

  ExperimentAnalysisRunStatus:
    description: An AnalysisRun that an Experiment started.
    required: [name, analysisRun, phase]
    properties:
      name: {type: string, description: The name of the analysis in the Experiment.}
      analysisRun: {type: string, description: The name of the AnalysisRun.}
      phase: {type: AnalysisPhase, description: Its phase.}
      message: {type: string, description: Why it is in that phase.}

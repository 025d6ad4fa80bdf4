definitions:
  AnalysisTemplate:
    description: Metrics that judge a release, for use in one namespace.
    required: [spec]
    properties:
      spec: {type: AnalysisTemplateSpec, description: What to measure.}

  AnalysisTemplateList:
    description: A list of AnalysisTemplates.
    required: [items]
    properties:
      <<: &list
        apiVersion: {type: string, description: The group and version of the list.}
        kind: {type: string, description: The kind of the list.}
        metadata: {type: meta.v1.ListMeta, description: The list's resource version and paging.}
      items: {type: list<AnalysisTemplate>, description: The AnalysisTemplates.}

  ClusterAnalysisTemplate:
    description: Metrics that judge a release, for use in any namespace.
    required: [spec]
    properties:
      spec: {type: AnalysisTemplateSpec, description: What to measure.}

  ClusterAnalysisTemplateList:
    description: A list of ClusterAnalysisTemplates.
    required: [items]
    properties:
      <<: *list
      items: {type: list<ClusterAnalysisTemplate>, description: The ClusterAnalysisTemplates.}

  AnalysisRun:
    description: One run of an analysis, with its measurements and its verdict.
    required: [spec]
    properties:
      spec: {type: AnalysisRunSpec, description: What to measure.}
      status: {type: AnalysisRunStatus, description: What has been measured.}

  AnalysisRunList:
    description: A list of AnalysisRuns.
    required: [items]
    properties:
      <<: *list
      items: {type: list<AnalysisRun>, description: The AnalysisRuns.}

  AnalysisTemplateSpec:
    description: The metrics of an analysis template, and the arguments that they use.
    properties:
      <<: &analysis
        metrics: {type: list<Metric>, description: "What to measure, each under a name of its own."}
        args: {type: list<Argument>, description: "The arguments that metrics use as `{{args.NAME}}`."}
        dryRun: {type: list<DryRun>, description: Metrics whose results do not count.}
        measurementRetention: {type: list<MeasurementRetention>, description: "How many measurements to keep, by metric."}
      templates: {type: list<AnalysisTemplateRef>, description: Other templates that this one includes.}

  AnalysisRunSpec:
    description: The metrics of an AnalysisRun, and the values of their arguments.
    required: [metrics]
    properties:
      <<: *analysis
      terminate: {type: boolean, description: Ends the run now.}
      ttlStrategy: {type: TTLStrategy, description: When the finished run is deleted.}

  Metric:
    description: Something to measure, how often, and what counts as success.
    required: [name, provider]
    properties:
      name: {type: string, description: A name that is unique within the analysis.}
      provider: {type: MetricProvider, description: Where measurements come from.}
      initialDelay: {type: DurationString, description: How long to wait before the first measurement.}
      interval: {type: DurationString, description: The time between measurements. Without it there is only one.}
      count: {type: IntOrString, description: "How many measurements to take. With an interval and no count, they never end."}
      successCondition: {type: string, description: An expression over `result` that makes a measurement a success.}
      failureCondition: {type: string, description: An expression over `result` that makes a measurement a failure.}
      failureLimit: {type: IntOrString, description: "How many failures are tolerated; 0 if absent, any number if -1."}
      inconclusiveLimit: {type: IntOrString, description: How many inconclusive measurements are tolerated; 0 if absent.}
      consecutiveErrorLimit: {type: IntOrString, description: How many errors in a row are tolerated; 4 if absent.}
      consecutiveSuccessLimit: {type: IntOrString, description: How many successes in a row make the metric a success.}

  DryRun:
    description: Metrics that are measured but cannot fail the analysis.
    required: [metricName]
    properties:
      metricName: {type: string, description: "A metric's name, or a regular expression over names."}

  MeasurementRetention:
    description: How many of a metric's latest measurements the status keeps.
    required: [metricName, limit]
    properties:
      metricName: {type: string, description: "A metric's name, or a regular expression over names."}
      limit: {type: int32, description: How many to keep.}

  TTLStrategy:
    description: How long a finished AnalysisRun is kept.
    properties:
      secondsAfterCompletion: {type: int32, description: However it ended.}
      secondsAfterFailure: {type: int32, description: If it failed.}
      secondsAfterSuccess: {type: int32, description: If it succeeded.}

  Argument:
    description: A named value that metrics can use. Without a value, whoever runs the analysis must give one.
    required: [name]
    properties:
      name: {type: string, description: Its name.}
      value: {type: string, description: The value itself.}
      valueFrom: {type: ValueFrom, description: Where to read the value.}

  ValueFrom:
    description: Where the value of an analysis argument is read.
    properties:
      secretKeyRef: {type: SecretKeyRef, description: A key of a Secret.}
      fieldRef: {type: FieldRef, description: A field of the object's metadata.}

  SecretKeyRef:
    description: One key of a Secret.
    required: [name, key]
    properties:
      name: {type: string, description: The Secret.}
      key: {type: string, description: The key.}

  AnalysisPhase:
    description: The state of an analysis, a metric, a measurement or an Experiment.
    type: string
    knownValues: [Pending, Running, Successful, Failed, Error, Inconclusive]

  AnalysisRunStatus:
    description: What an AnalysisRun has measured and concluded.
    required: [phase]
    properties:
      phase: {type: AnalysisPhase, description: The verdict so far.}
      message: {type: string, description: Why it is in that phase.}
      metricResults: {type: list<MetricResult>, description: The results of each metric.}
      startedAt: {type: meta.v1.Time, description: When it began.}
      completedAt: {type: meta.v1.Time, description: When it ended.}
      runSummary: {type: RunSummary, description: A tally of the metrics that count.}
      dryRunSummary: {type: RunSummary, description: A tally of those that do not.}

  RunSummary:
    description: A tally of metrics by outcome.
    properties:
      count: {type: int32, description: How many there are.}
      successful: {type: int32, description: How many succeeded.}
      failed: {type: int32, description: How many failed.}
      inconclusive: {type: int32, description: How many were inconclusive.}
      error: {type: int32, description: How many could not be measured.}

  MetricResult:
    description: The measurements of one metric, and their tally.
    required: [name, phase]
    properties:
      name: {type: string, description: The metric.}
      phase: {type: AnalysisPhase, description: Its verdict so far.}
      message: {type: string, description: Why it is in that phase.}
      measurements: {type: list<Measurement>, description: The latest measurements.}
      count: {type: int32, description: "How many measurements were taken, errors aside."}
      successful: {type: int32, description: How many succeeded.}
      failed: {type: int32, description: How many failed.}
      inconclusive: {type: int32, description: How many were inconclusive.}
      error: {type: int32, description: How many attempts ended in an error.}
      consecutiveError: {type: int32, description: The current run of errors.}
      consecutiveSuccess: {type: int32, description: The current run of successes.}
      dryRun: {type: boolean, description: Whether the metric is left out of the verdict.}
      metadata: {type: map<string>, description: "Notes from the provider, such as the query that it ran."}

  Measurement:
    description: One reading of a metric.
    required: [phase]
    properties:
      phase: {type: AnalysisPhase, description: Its outcome.}
      message: {type: string, description: Why it had that outcome.}
      value: {type: string, description: What was read.}
      startedAt: {type: meta.v1.Time, description: When it began.}
      finishedAt: {type: meta.v1.Time, description: When it ended.}
      resumeAt: {type: meta.v1.Time, description: When to look at an unfinished reading again.}
      metadata: {type: map<string>, description: "Notes from the provider, such as the name of a Job."}

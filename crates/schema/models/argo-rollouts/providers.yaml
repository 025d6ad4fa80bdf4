definitions:
  MetricProvider:
    description: Where a metric's measurements come from. Set exactly one field.
    properties:
      prometheus: {type: PrometheusMetric, description: A Prometheus query.}
      datadog: {type: DatadogMetric, description: A Datadog query.}
      newRelic: {type: NewRelicMetric, description: A New Relic query.}
      wavefront: {type: WavefrontMetric, description: A Wavefront query.}
      graphite: {type: GraphiteMetric, description: A Graphite query.}
      influxdb: {type: InfluxdbMetric, description: An InfluxDB query.}
      skywalking: {type: SkyWalkingMetric, description: A SkyWalking query.}
      cloudWatch: {type: CloudWatchMetric, description: CloudWatch queries.}
      kayenta: {type: KayentaMetric, description: A comparison by Kayenta.}
      web: {type: WebMetric, description: An HTTP request.}
      job: {type: JobMetric, description: The outcome of a Job.}
      plugin: {type: AnyObject, description: "The settings of a metric plugin, under its name."}

  PrometheusMetric:
    description: A measurement from Prometheus.
    properties:
      address: {type: string, description: The URL of the server.}
      query: {type: string, description: "The query, in PromQL."}
      rangeQuery: {type: PrometheusRangeQueryArgs, description: "Asks over a span of time, not at one instant."}
      authentication: {type: Authentication, description: How to sign in.}
      headers: {type: list<WebMetricHeader>, description: Headers to send.}
      timeout: {type: int64, description: How many seconds to wait for the answer.}
      insecure: {type: boolean, description: Skips the check of the server's certificate.}

  PrometheusRangeQueryArgs:
    description: The span and resolution of a Prometheus range query.
    properties:
      start: {type: string, description: An expression for the first instant.}
      end: {type: string, description: An expression for the last instant.}
      step: {type: DurationString, description: The time between points.}

  Authentication:
    description: How a metric provider signs in.
    properties:
      sigv4: {type: Sigv4Config, description: With AWS Signature Version 4.}
      oauth2: {type: OAuth2Config, description: With OAuth 2 client credentials.}
      basicAuth: {type: BasicAuthConfig, description: With a user name and password. Not in Argo Rollouts 1.9.}

  BasicAuthConfig:
    description: The credentials for HTTP basic authentication.
    properties:
      username: {type: string, description: The user's name.}
      password: {type: string, description: The user's password or token.}

  Sigv4Config:
    description: The AWS identity that signs requests.
    properties:
      region: {type: string, description: The region.}
      profile: {type: string, description: The credentials profile.}
      roleArn: {type: string, description: A role to assume.}

  OAuth2Config:
    description: OAuth 2 client credentials.
    properties:
      tokenUrl: {type: string, description: Where tokens are issued.}
      clientId: {type: string, description: The client's id.}
      clientSecret: {type: string, description: The client's secret.}
      scopes: {type: list<string>, description: The scopes to ask for.}

  DatadogMetric:
    description: A measurement from Datadog.
    properties:
      apiVersion: {type: string, enum: [v1, v2], default: v1, description: Which of Datadog's APIs to call.}
      interval: {type: DurationString, default: 5m, description: How far back to look.}
      query: {type: string, description: The query.}
      queries: {type: map<string>, description: "Several queries by name, for `formula`. Only with v2."}
      formula: {type: string, description: How to combine the queries. Only with v2.}
      aggregator:
        type: string
        enum: [avg, min, max, sum, last, percentile, mean, l2norm, area]
        description: How a series becomes one number. Only with v2.
      secretRef: {type: SecretRef, description: The Secret with the API keys.}
      requestTimeout: {type: DurationString, default: 10s, description: How long to wait for Datadog's answer. Not in Argo Rollouts 1.9.}

  SecretRef:
    description: A Secret with a provider's credentials.
    properties:
      name: {type: string, description: Its name.}
      namespaced: {type: boolean, description: "Whether it is in the analysis's namespace, not the controller's."}

  NewRelicMetric:
    description: A measurement from New Relic.
    required: [query]
    properties:
      query: {type: string, description: "The query, in NRQL."}
      profile: {type: string, description: The Secret with the account's settings.}
      timeout: {type: int64, description: How many seconds to wait for the answer.}

  WavefrontMetric:
    description: A measurement from Wavefront.
    properties:
      address: {type: string, description: The address of the server.}
      query: {type: string, description: The query.}

  GraphiteMetric:
    description: A measurement from Graphite.
    properties:
      address: {type: string, description: The URL of the server.}
      query: {type: string, description: The query.}

  InfluxdbMetric:
    description: A measurement from InfluxDB.
    properties:
      profile: {type: string, description: The Secret with the server's address and token.}
      query: {type: string, description: "The query, in Flux."}

  SkyWalkingMetric:
    description: A measurement from Apache SkyWalking.
    properties:
      address: {type: string, description: The URL of the server.}
      query: {type: string, description: "The query, in GraphQL."}
      interval: {type: DurationString, description: How far back to look.}

  CloudWatchMetric:
    description: A measurement from Amazon CloudWatch.
    required: [metricDataQueries]
    properties:
      metricDataQueries: {type: list<CloudWatchMetricDataQuery>, description: The queries.}
      interval: {type: DurationString, description: How far back to look.}

  CloudWatchMetricDataQuery:
    description: One CloudWatch query, for a statistic or for an expression over others.
    properties:
      id: {type: string, description: The name that expressions use for it.}
      label: {type: string, description: A name for people.}
      metricStat: {type: CloudWatchMetricStat, description: The statistic to fetch.}
      expression: {type: string, description: A calculation over other queries.}
      period: {type: IntOrString, description: The seconds between points.}
      returnData: {type: boolean, description: Whether its values are part of the result.}

  CloudWatchMetricStat:
    description: A statistic of a CloudWatch metric.
    properties:
      metric: {type: CloudWatchMetricStatMetric, description: The metric.}
      stat: {type: string, description: "The statistic, such as `Sum`."}
      period: {type: IntOrString, description: The seconds between points.}
      unit: {type: string, description: The unit of the values.}

  CloudWatchMetricStatMetric:
    description: A CloudWatch metric.
    properties:
      namespace: {type: string, description: Its namespace in CloudWatch.}
      metricName: {type: string, description: Its name.}
      dimensions: {type: list<CloudWatchMetricStatMetricDimension>, description: What narrows it to one series.}

  CloudWatchMetricStatMetricDimension:
    description: One dimension of a CloudWatch metric.
    properties:
      name: {type: string, description: Its name.}
      value: {type: string, description: Its value.}

  KayentaMetric:
    description: A score from Kayenta, which compares a canary with a baseline.
    required: [address, application, canaryConfigName, metricsAccountName, configurationAccountName, storageAccountName, threshold, scopes]
    properties:
      address: {type: string, description: The URL of the server.}
      application: {type: string, description: The application to judge.}
      canaryConfigName: {type: string, description: The stored configuration to judge it by.}
      metricsAccountName: {type: string, description: The account that metrics are read from.}
      configurationAccountName: {type: string, description: The account that holds the configuration.}
      storageAccountName: {type: string, description: The account that results are written to.}
      threshold: {type: KayentaThreshold, description: The scores that decide the outcome.}
      scopes: {type: list<KayentaScope>, description: What to compare.}
      lookback: {type: boolean, description: Works out each scope's start and end from the metric's interval.}

  KayentaThreshold:
    description: The Kayenta scores that decide an outcome.
    required: [pass, marginal]
    properties:
      pass: {type: int64, description: The lowest score that succeeds.}
      marginal: {type: int64, description: The lowest score that does not fail.}

  KayentaScope:
    description: The two sides of a Kayenta comparison.
    required: [name, controlScope, experimentScope]
    properties:
      name: {type: string, description: The scope's name in the configuration.}
      controlScope: {type: ScopeDetail, description: The baseline.}
      experimentScope: {type: ScopeDetail, description: The canary.}

  ScopeDetail:
    description: One side of a Kayenta comparison.
    required: [scope, region, step]
    properties:
      scope: {type: string, description: What selects its metrics.}
      region: {type: string, description: Where it runs.}
      step: {type: int64, description: The seconds between points.}
      start: {type: string, description: The first instant.}
      end: {type: string, description: The last instant.}

  WebMetric:
    description: A measurement that is the answer to an HTTP request.
    required: [url]
    properties:
      url: {type: string, description: Where to send it.}
      method: {type: WebMetricMethod, description: The method; `GET` if absent.}
      headers: {type: list<WebMetricHeader>, description: Headers to send.}
      body: {type: string, description: "A body to send, as text."}
      jsonBody: {type: AnyObject, description: "A body to send, as JSON."}
      jsonPath: {type: string, description: The part of the answer that is the result.}
      authentication: {type: Authentication, description: How to sign in.}
      timeoutSeconds: {type: int64, description: How long to wait for the answer; 10 if absent.}
      insecure: {type: boolean, description: Skips the check of the server's certificate.}

  WebMetricMethod:
    description: The HTTP methods that a web metric can use.
    type: string
    knownValues: [GET, POST, PUT]

  WebMetricHeader:
    description: An HTTP header.
    required: [key, value]
    properties:
      key: {type: string, description: Its name.}
      value: {type: string, description: Its value.}

  JobMetric:
    description: A measurement that succeeds if a Job does.
    required: [spec]
    properties:
      metadata: {type: meta.v1.ObjectMeta, only: [labels, annotations], description: Labels and annotations for the Job.}
      spec: {type: batch.v1.JobSpec, description: The Job to run.}

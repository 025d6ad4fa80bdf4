# GKE's MultidimPodAutoscaler. Its Go types are not published, so the names below the kind are ours.
prefix: io.gke.autoscaling.v1beta1
group: autoscaling.gke.io
version: v1beta1
kubernetes: "1.34"

kinds:
  MultidimPodAutoscaler:
    plural: multidimpodautoscalers
    shortNames: [mpa]
    subresources: {status: {}}

aliases:
  AnyObject: {type: object, x-kubernetes-preserve-unknown-fields: true}

definitions:
  MultidimPodAutoscaler:
    description: Scales a workload's replicas on CPU and its requests on memory, together.
    required: [spec]
    properties:
      spec: {type: MultidimPodAutoscalerSpec, description: "What to scale, towards what, and within which limits."}
      status: {type: AnyObject, description: What GKE has seen and recommends. Its fields are not published.}

  MultidimPodAutoscalerList:
    description: A list of MultidimPodAutoscalers.
    required: [items]
    properties:
      apiVersion: {type: string, description: The group and version of the list.}
      kind: {type: string, description: The kind of the list.}
      metadata: {type: meta.v1.ListMeta, description: The list's resource version and paging.}
      items: {type: list<MultidimPodAutoscaler>, description: The autoscalers.}

  MultidimPodAutoscalerSpec:
    description: What a MultidimPodAutoscaler scales, towards what, and within which limits.
    required: [scaleTargetRef, goals, constraints]
    properties:
      scaleTargetRef: {type: ScaleTargetRef, description: The workload. It must have the `scale` subresource.}
      goals: {type: Goals, description: The load to aim for.}
      constraints: {type: Constraints, description: "Limits, which win over the goals."}
      policy: {type: Policy, description: How recommendations are applied.}

  ScaleTargetRef:
    description: A workload in the autoscaler's namespace.
    properties:
      apiVersion: {type: string, description: Its group and version.}
      kind: {type: string, description: Its kind.}
      name: {type: string, description: Its name.}

  Goals:
    description: The load that replicas are added and removed to keep.
    required: [metrics]
    properties:
      metrics: {type: list<MetricSpec>, description: "The metrics, each with its target."}

  MetricSpec:
    description: One metric to scale on.
    required: [type, resource]
    properties:
      type: {type: MetricSourceType, description: The type of metric.}
      resource: {type: ResourceMetricSource, description: The resource and its target.}

  MetricSourceType:
    description: The types of metric that replicas can follow.
    type: string
    enum: [Resource]

  ResourceMetricSource:
    description: A resource whose use is kept at a target.
    required: [name, target]
    properties:
      name: {type: MetricResource, description: The resource.}
      target: {type: MetricTarget, description: The use to aim for.}

  MetricResource:
    description: The resources that replicas can follow.
    type: string
    enum: [cpu]

  MetricTarget:
    description: The use of a resource to aim for.
    properties:
      type: {type: MetricTargetType, description: Which of the other fields holds the target.}
      averageUtilization: {type: integer, minimum: 0, maximum: 100, description: The use as a percentage of the pods' requests.}
      averageValue: {type: IntOrString, description: "The use of the average pod, as a quantity."}
      value: {type: IntOrString, description: The use as a quantity.}

  MetricTargetType:
    description: The ways to give a target.
    type: string
    enum: [Utilization, Value, AverageValue]

  Constraints:
    description: Limits on replicas and on requests.
    required: [containerControlledResources]
    properties:
      containerControlledResources: {type: list<ControlledResource>, description: The resources whose requests are set.}
      global: {type: GlobalConstraints, description: Limits on the workload as a whole.}
      pod: {type: PodConstraints, description: Limits on each pod.}
      container: {type: list<ContainerConstraints>, description: Limits on single containers.}

  ControlledResource:
    description: The resources whose requests can be set.
    type: string
    enum: [memory]

  GlobalConstraints:
    description: Limits on a workload as a whole.
    properties:
      minReplicas: {type: integer, minimum: 0, default: 1, description: The fewest pods.}
      maxReplicas: {type: integer, minimum: 0, description: The most pods; any number if absent.}
      requests: {type: RequestConstraints, description: Limits on the sum of all the pods' requests.}

  PodConstraints:
    description: Limits on each pod.
    properties:
      requests: {type: RequestConstraints, description: Limits on the sum of its containers' requests.}

  ContainerConstraints:
    description: Limits on one container.
    properties:
      name: {type: string, description: "The container, or `*` for all of them."}
      requests: {type: RequestConstraints, description: Limits on its requests.}

  RequestConstraints:
    description: The range that requests must stay in.
    properties:
      minAllowed: {type: AnyObject, description: "The least, as a quantity for each resource; 0 if absent."}
      maxAllowed: {type: AnyObject, description: "The most, as a quantity for each resource; any amount if absent."}

  Policy:
    description: How recommendations are applied.
    properties:
      updateMode: {type: UpdateMode, description: When pods are changed.}

  UpdateMode:
    description: When a MultidimPodAutoscaler changes pods.
    type: string
    enum: [Auto]

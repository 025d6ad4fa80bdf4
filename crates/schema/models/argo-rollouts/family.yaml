# Argo Rollouts 1.10. The definitions are in the files beside this one.
prefix: com.github.argoproj.argo-rollouts.pkg.apis.rollouts.v1alpha1
group: argoproj.io
version: v1alpha1
kubernetes: "1.34"

kinds:
  Rollout:
    plural: rollouts
    shortNames: [ro]
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.HPAReplicas
        labelSelectorPath: .status.selector
  Experiment: {plural: experiments, shortNames: [exp]}
  AnalysisTemplate: {plural: analysistemplates, shortNames: [at]}
  ClusterAnalysisTemplate: {plural: clusteranalysistemplates, shortNames: [cat], scope: Cluster}
  AnalysisRun: {plural: analysisruns, shortNames: [ar]}

# How the CRDs change the built-in types that they inline.
builtins:
  Quantity:
    pattern: '^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+))?$'
  core.v1.PodTemplateSpec:
    properties:
      metadata: {only: [labels, annotations]}
  core.v1.PodSpec:
    properties:
      volumes: any
  core.v1.Container: &container
    properties:
      resources: {properties: {limits: any, requests: any}}
  core.v1.EphemeralContainer: *container
  core.v1.ContainerPort: {properties: {protocol: {default: TCP}}}
  core.v1.GRPCAction: {properties: {service: {default: ""}}}
  core.v1.FileKeySelector: {properties: {optional: {default: false}}}
  core.v1.LocalObjectReference: &named
    x-kubernetes-map-type: atomic
    properties: {name: {default: ""}}
  core.v1.ConfigMapEnvSource: *named
  core.v1.ConfigMapKeySelector: *named
  core.v1.SecretEnvSource: *named
  core.v1.SecretKeySelector: *named

aliases:
  AnyObject: {type: object, x-kubernetes-preserve-unknown-fields: true}

definitions:
  RolloutTrafficRouting:
    description: The routers that split traffic between the stable pods and the canary.
    properties:
      istio: {type: IstioTrafficRouting, description: Istio.}
      nginx: {type: NginxTrafficRouting, description: The NGINX ingress controller.}
      alb: {type: ALBTrafficRouting, description: An AWS Application Load Balancer.}
      smi: {type: SMITrafficRouting, description: A mesh that implements the Service Mesh Interface.}
      ambassador: {type: AmbassadorTrafficRouting, description: Ambassador or Emissary.}
      appMesh: {type: AppMeshTrafficRouting, description: AWS App Mesh.}
      traefik: {type: TraefikTrafficRouting, description: Traefik.}
      apisix: {type: ApisixTrafficRouting, description: Apache APISIX.}
      plugins: {type: AnyObject, description: "The settings of router plugins, by plugin name."}
      managedRoutes: {type: list<MangedRoutes>, description: "The routes that steps may add and remove, highest precedence first."}
      maxTrafficWeight: {type: int32, description: The weight that stands for all the traffic; 100 if absent. Only for NGINX and plugins.}

  MangedRoutes:
    description: A route that the controller owns. The name of this type is as in Argo Rollouts.
    required: [name]
    properties:
      name: {type: string, description: The name that steps use for it.}

  IstioTrafficRouting:
    description: The Istio objects that a release edits.
    properties:
      virtualService: {type: IstioVirtualService, description: The VirtualService whose weights are set.}
      virtualServices: {type: list<IstioVirtualService>, description: "Several VirtualServices, instead of `virtualService`."}
      destinationRule: {type: IstioDestinationRule, description: "Splits by subsets of one host, instead of by two Services."}

  IstioVirtualService:
    description: A VirtualService, and the routes in it to edit. A list with a single route need not be named.
    required: [name]
    properties:
      name: {type: string, description: "Its name, or `name.namespace`."}
      routes: {type: list<string>, description: The names of HTTP routes.}
      tlsRoutes: {type: list<TLSRoute>, description: The TLS routes.}
      tcpRoutes: {type: list<TCPRoute>, description: The TCP routes.}

  TLSRoute:
    description: A TLS route of a VirtualService, known by what it matches.
    properties:
      port: {type: int64, description: Its port.}
      sniHosts: {type: list<string>, description: All of its SNI hosts.}

  TCPRoute:
    description: A TCP route of a VirtualService, known by what it matches.
    properties:
      port: {type: int64, description: Its port.}

  IstioDestinationRule:
    description: A DestinationRule with a subset for each version.
    required: [name, canarySubsetName, stableSubsetName]
    properties:
      name: {type: string, description: Its name.}
      canarySubsetName: {type: string, description: The subset that is pointed at the new pods.}
      stableSubsetName: {type: string, description: The subset that is pointed at the old pods.}
      additionalSubsetNames: {type: list<string>, description: Other subsets that take a share of the traffic.}

  NginxTrafficRouting:
    description: The Ingresses that get a canary copy for NGINX.
    properties:
      stableIngress: {type: string, description: The Ingress in front of the stable Service.}
      stableIngresses: {type: list<string>, description: "Several Ingresses, instead of `stableIngress`."}
      annotationPrefix: {type: string, description: "The prefix of NGINX's annotations, if it is not the usual one."}
      additionalIngressAnnotations: {type: map<string>, description: "Annotations for the canary Ingress, to which the prefix is added."}
      canaryIngressAnnotations: {type: map<string>, description: "Annotations for the canary Ingress, used as written."}

  ALBTrafficRouting:
    description: The Ingresses of an AWS load balancer whose target groups are weighted.
    required: [servicePort]
    properties:
      ingress: {type: string, description: The Ingress.}
      ingresses: {type: list<string>, description: "Several Ingresses, instead of `ingress`."}
      servicePort: {type: int32, description: The port of the Services that traffic goes to.}
      rootService: {type: string, description: "The backend that the Ingress names, if it is not the stable Service."}
      annotationPrefix: {type: string, description: "The prefix of the load balancer's annotations, if it is not the usual one."}
      stickinessConfig: {type: StickinessConfig, description: Keeps a client on one version.}

  StickinessConfig:
    description: Whether a client stays with the target group that first served it.
    required: [enabled, durationSeconds]
    properties:
      enabled: {type: boolean, description: Whether it does.}
      durationSeconds: {type: int64, description: For how long.}

  SMITrafficRouting:
    description: The TrafficSplit that a release maintains.
    properties:
      rootService: {type: string, description: The Service that clients call; the stable one if absent.}
      trafficSplitName: {type: string, description: The name of the TrafficSplit; the Rollout's if absent.}

  AmbassadorTrafficRouting:
    description: The Mappings that get a weighted canary copy.
    required: [mappings]
    properties:
      mappings: {type: list<string>, description: Their names.}

  AppMeshTrafficRouting:
    description: The App Mesh objects that a release edits.
    properties:
      virtualService: {type: AppMeshVirtualService, description: The virtual service whose router's weights are set.}
      virtualNodeGroup: {type: AppMeshVirtualNodeGroup, description: The virtual nodes of the two versions.}

  AppMeshVirtualService:
    description: An App Mesh virtual service, and the routes of its router to edit.
    required: [name]
    properties:
      name: {type: string, description: Its name.}
      routes: {type: list<string>, description: The names of the routes; all of them if absent.}

  AppMeshVirtualNodeGroup:
    description: The App Mesh virtual nodes that traffic is split between.
    required: [canaryVirtualNodeRef, stableVirtualNodeRef]
    properties:
      canaryVirtualNodeRef: {type: AppMeshVirtualNodeReference, description: The node of the new pods.}
      stableVirtualNodeRef: {type: AppMeshVirtualNodeReference, description: The node of the old pods.}

  AppMeshVirtualNodeReference:
    description: An App Mesh virtual node.
    required: [name]
    properties:
      name: {type: string, description: Its name.}

  TraefikTrafficRouting:
    description: The TraefikService that a release edits.
    required: [weightedTraefikServiceName]
    properties:
      weightedTraefikServiceName: {type: string, description: The name of a TraefikService with weighted backends.}

  ApisixTrafficRouting:
    description: The APISIX objects that a release edits.
    properties:
      route: {type: ApisixRoute, description: The route whose weights are set.}

  ApisixRoute:
    description: An ApisixRoute, and the rules in it to edit.
    required: [name]
    properties:
      name: {type: string, description: Its name.}
      rules: {type: list<string>, description: The names of the rules.}

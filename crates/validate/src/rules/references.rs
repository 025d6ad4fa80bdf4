//! What Argo Rollouts' controller finds in the objects that a Rollout refers to.

use super::rules;

rules! {
    impl ControllerError {
        /// A Service of a Rollout selects a label that the Rollout's pods lack.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. The Service would
        /// reach none of its pods.
        ///
        /// ```yaml
        /// # The Service, for a Rollout whose pods have `app: shop`:
        /// selector: {app: cart}
        /// ```
        ROLLOUT_SERVICE_SELECTOR = "rollout-service-selector";

        /// A Service of a Rollout is managed by another Rollout.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. The annotation is
        /// often left over from a Service that was copied from a cluster.
        ///
        /// ```yaml
        /// # The Service, for a Rollout named `shop`:
        /// annotations:
        ///   argo-rollouts.argoproj.io/managed-by-rollouts: cart
        /// ```
        ROLLOUT_SERVICE_MANAGED = "rollout-service-managed";

        /// A canary's Ingress has no path that leads to its stable Service.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It splits the
        /// traffic of the paths that lead to `stableService`, or with ALB to `rootService`.
        ///
        /// ```yaml
        /// # The Ingress, for a canary with `stableService: shop-stable`:
        /// backend:
        ///   service: {name: shop}
        /// ```
        ROLLOUT_INGRESS_BACKEND = "rollout-ingress-backend";

        /// A canary names a route that its Istio VirtualService lacks, or does not say which of
        /// several to use.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. HTTP routes are
        /// picked by name, TLS routes by port and SNI hosts, and TCP routes by port.
        ///
        /// ```yaml
        /// virtualService:
        ///   name: shop
        ///   routes: [primary] # the VirtualService calls it `main`
        /// ```
        ROLLOUT_ISTIO_ROUTE = "rollout-istio-route";

        /// An Istio route of a canary has no destination for one of the two versions.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It sets the
        /// weights of existing destinations, so the route needs both Services, or both subsets.
        ///
        /// ```yaml
        /// # The VirtualService:
        /// route:
        ///   - destination: {host: shop-stable} # needs shop-canary too
        /// ```
        ROLLOUT_ISTIO_DESTINATION = "rollout-istio-destination";

        /// A canary's Ambassador Mapping has a `weight`.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It copies the
        /// Mapping for the canary, and only the copy may have a weight.
        ///
        /// ```yaml
        /// kind: Mapping
        /// spec: {service: shop-stable, weight: 50}
        /// ```
        ROLLOUT_MAPPING_WEIGHT = "rollout-mapping-weight";

        /// A canary's App Mesh virtual service has no router, or a route without exactly two
        /// targets.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Each route needs
        /// one weighted target for the stable version and one for the canary.
        ///
        /// ```yaml
        /// # The VirtualRouter:
        /// weightedTargets:
        ///   - {virtualNodeRef: {name: shop-stable}, weight: 100}
        /// ```
        ROLLOUT_APP_MESH_ROUTER = "rollout-app-mesh-router";

        /// The templates of one analysis name a metric twice.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. It merges the
        /// templates into one run, in which `metrics`, `dryRun` and `measurementRetention` may each
        /// name a metric once.
        ///
        /// ```yaml
        /// templates:
        ///   - templateName: http # has a metric `errors`
        ///   - templateName: grpc # has one too
        /// ```
        ROLLOUT_DUPLICATE_METRIC = "rollout-duplicate-metric";

        /// An argument of an analysis template gets no value.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Give the argument
        /// a value in the analysis' `args`, or a default in the template.
        ///
        /// ```yaml
        /// analysis:
        ///   templates:
        ///     - templateName: errors # declares `args: [{name: service}]`
        /// ```
        ROLLOUT_ARGUMENT_MISSING = "rollout-argument-missing";

        /// An argument of an analysis gets two values from its templates.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Templates that
        /// share an argument must agree on its default, and one argument cannot have both `value`
        /// and `valueFrom`.
        ///
        /// ```yaml
        /// templates:
        ///   - templateName: http # has `{name: window, value: 5m}`
        ///   - templateName: grpc # has `{name: window, value: 1m}`
        /// ```
        ROLLOUT_ARGUMENT_CONFLICT = "rollout-argument-conflict";

        /// A template that a Rollout waits for uses an argument that it does not declare.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. Outside the
        /// background analysis, it resolves each template with that template's own `args`.
        ///
        /// ```yaml
        /// # The AnalysisTemplate, with no `args`:
        /// query: up{job="{{args.job}}"}
        /// ```
        ROLLOUT_ARGUMENT_UNDECLARED = "rollout-argument-undeclared";

        /// A template that a Rollout waits for has a metric that never ends.
        ///
        /// The controller marks the Rollout `InvalidSpec` and stops acting on it. A metric with an
        /// `interval` and no `count` runs for ever, which only the background analysis may do.
        ///
        /// ```yaml
        /// metrics:
        ///   - name: errors
        ///     interval: 1m # needs a `count`
        /// ```
        ROLLOUT_ENDLESS_ANALYSIS = "rollout-endless-analysis";
    }
}

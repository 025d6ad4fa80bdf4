//! Each test has an input whose first object passes, and edits of its text that make it fail.

use std::sync::Arc;

use kubemodel_validate::{Issue, Neighbour, ObjectKey, check_against_neighbours, has_references};

use super::parse;

const ROLLOUT: &str =
    "apiVersion: argoproj.io/v1alpha1\nkind: Rollout\nmetadata: {name: shop}\nspec:";

fn issues(input: &str) -> Vec<Issue> {
    let objects = parse(input);
    assert!(has_references(&objects[0]));
    let neighbours = objects.iter().cloned().filter_map(Neighbour::new);
    let neighbours: Vec<_> = neighbours.map(Arc::new).collect();
    let find = |key: &ObjectKey| neighbours.iter().find(|it| it.key() == key).cloned();
    let found = check_against_neighbours(&objects[0], find);
    assert_eq!(
        check_against_neighbours(&objects[0], find),
        found,
        "with what the neighbours have kept"
    );
    found
}

/// Each issue as `rule path: message`, without the `spec.strategy.` that most paths begin with,
/// and then `@` and the text of its related place.
fn check(input: &str) -> Vec<String> {
    let documents = kubemodel_document::read_all(input.as_bytes()).unwrap();
    let describe = |issue: &Issue| {
        let related = issue.related.first().expect("a related place");
        let holder = related.object.as_ref().map_or(0, |key| {
            documents
                .iter()
                .position(|it| ObjectKey::of(&it.root).as_ref() == Some(key))
                .unwrap()
        });
        let place = &documents[holder].source.text()[related.span.range()];
        format!("{} {}: {} @{place}", issue.rule, issue.path, issue.message)
            .replace("spec.strategy.", "")
    };
    issues(input).iter().map(describe).collect()
}

/// `edits` are the old text, the new, and parts of the one issue that follows with `…` between
/// them, or nothing.
fn assert_edits(input: &str, edits: &[(&str, &str, &str)]) {
    assert_eq!(check(input), [""; 0]);
    for (old, new, expected) in edits {
        assert_eq!(input.matches(old).count(), 1, "{old}");
        let found = check(&input.replace(old, new));
        let agrees = found.len() == usize::from(!expected.is_empty())
            && found
                .iter()
                .all(|one| expected.split('…').all(|part| one.contains(part)));
        assert!(
            agrees,
            "{old} -> {new}: expected {expected:?}, found {found:#?}"
        );
    }
}

#[test]
fn services_must_select_the_pods_and_be_free() {
    let input = format!(
        "{ROLLOUT}
  template: {{metadata: {{labels: {{app: shop, tier: web}}}}}}
  strategy: {{blueGreen: {{activeService: live}}}}
---
apiVersion: v1
kind: Service
spec: {{selector: {{rollouts-pod-template-hash: abc, app: shop}}}}
metadata: {{name: live, annotations: {{argo-rollouts.argoproj.io/managed-by-rollouts: shop}}}}"
    );
    let ping_pong = "canary: {pingPong: {pongService: live}}";
    assert_edits(
        &input,
        &[
            (
                "abc, app: shop",
                "abc, app: cart",
                "rollout-service-selector …blueGreen.activeService: the Service selects…@cart",
            ),
            (
                "by-rollouts: shop",
                "by-rollouts: cart",
                "rollout-service-managed …managed by another Rollout…@cart",
            ),
            ("blueGreen: {activeService: live}", ping_pong, ""),
        ],
    );

    let wrong = input.replace("abc, app: shop", "abc, app: cart");

    assert_eq!(
        check(&wrong.replace("blueGreen: {activeService: live}", ping_pong)).len(),
        1
    );
    assert_eq!(
        check(&wrong.replace("name: live,", "name: live, namespace: other,")),
        [""; 0]
    );
}

#[test]
fn a_referenced_template_gets_the_same_checks() {
    let input = format!(
        "{ROLLOUT}
  selector: {{matchLabels: {{app: shop}}}}
  workloadRef: {{apiVersion: v1, kind: PodTemplate, name: pods}}
  strategy: {{canary: {{stableService: live}}}}
---
{{apiVersion: v1, kind: Service, metadata: {{name: live}}, spec: {{selector: {{tier: web}}}}}}
---
apiVersion: v1
kind: PodTemplate
metadata: {{name: pods}}
template:
  metadata: {{labels: {{tier: web, app: shop}}}}
  spec: {{containers: [{{name: web, image: shop}}], restartPolicy: Always}}"
    );
    assert_edits(
        &input,
        &[
            (
                "web, app: shop",
                "web, app: cart",
                "rollout-template-labels …spec.selector: does not match…@labels",
            ),
            ("tier: web, app", "app", "canary.stableService"),
            (
                "Always",
                "Never",
                "rollout-pod-template …spec.workloadRef: in PodTemplate \"pods\", `template.spec.restartPolicy`…@Never",
            ),
            ("metadata: {name: pods}", "metadata: {name: others}", ""),
        ],
    );
}

#[test]
fn ingresses_mappings_and_mesh_routers_must_fit() {
    let input = format!(
        "{ROLLOUT}
  strategy:
    canary:
      stableService: stable
      trafficRouting:
        nginx: {{stableIngresses: [front]}}
        ambassador: {{mappings: [front]}}
        appMesh: {{virtualService: {{name: front}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {{name: front}}
spec: {{rules: [{{host: a}}, {{http: {{paths: [{{backend: {{service: {{name: stable}}}}}}]}}}}]}}
---
{{apiVersion: getambassador.io/v2, kind: Mapping, metadata: {{name: front}}, spec: {{weight: 0}}}}
---
apiVersion: appmesh.k8s.aws/v1beta2
kind: VirtualService
metadata: {{name: front}}
spec: {{provider: {{virtualRouter: {{virtualRouterRef: {{name: split, namespace: mesh}}}}}}}}
---
apiVersion: appmesh.k8s.aws/v1beta2
kind: VirtualRouter
metadata: {{name: split, namespace: mesh}}
spec: {{routes: [{{name: all, grpcRoute: {{action: {{weightedTargets: [one, two]}}}}}}]}}"
    );
    assert_edits(
        &input,
        &[
            (
                "{name: stable}",
                "{name: other}",
                "rollout-ingress-backend …nginx.stableIngresses[0]: the Ingress has no path…@rules",
            ),
            ("nginx:", "alb: {ingress: front}\n        nginx:", ""),
            (
                "nginx:",
                "alb: {ingress: front, rootService: root}\n        nginx:",
                "alb.ingress: the Ingress has no path",
            ),
            (
                "weight: 0",
                "weight: 5",
                "rollout-mapping-weight …ambassador.mappings[0]…@5",
            ),
            ("virtualRouter:", "virtualNode:", "has no virtual router"),
            (
                "routes:",
                "listeners:",
                "rollout-app-mesh-router …has no routes…@spec",
            ),
            (
                "[one, two]",
                "[one]",
                "must have 2 `weightedTargets`, not 1",
            ),
        ],
    );
}

#[test]
fn istio_routes_must_be_found_and_reach_both_versions() {
    let input = format!(
        "{ROLLOUT}
  strategy:
    canary:
      stableService: old
      canaryService: new
      trafficRouting:
        managedRoutes: [{{name: beta}}]
        istio:
          virtualService:
            name: front.mesh
            routes: [main]
            tlsRoutes: [{{port: 443, sniHosts: [b, a]}}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {{name: front, namespace: mesh}}
spec:
  http:
  - {{name: beta}}
  - {{name: main, route: &both [{{destination: {{host: old.shop.svc, subset: s}}}}, {{destination: {{host: new, subset: c}}}}]}}
  tls:
  - {{match: [{{port: 443, sniHosts: [a]}}, {{port: 443, sniHosts: [b]}}], route: *both}}
  tcp:
  - {{match: [{{port: 5432}}], route: *both}}"
    );
    assert_edits(
        &input,
        &[
            (
                "[main]",
                "[other]",
                "rollout-istio-route …routes[0]: is not among the `http` routes…@http",
            ),
            ("routes: [main]", "routes: []", ""),
            ("[b, a]", "[a]", "tlsRoutes[0]: is not among"),
            (
                "443, sniHosts: [b]",
                "444, sniHosts: [b]",
                "tlsRoutes[0]: is not among",
            ),
            (
                "[main]",
                "[main]\n            tcpRoutes: [{port: 5432}]",
                "",
            ),
            (
                "[main]",
                "[main]\n            tcpRoutes: [{port: 1}]",
                "tcpRoutes[0]: is not among",
            ),
            (
                "  tcp:",
                "  tcp:\n  - {}",
                "tcpRoutes: is required, to pick among the 2",
            ),
            (
                "5432}], route: *both",
                "5432}], route: [{destination: {host: old}}]",
                "rollout-istio-destination …whose host is `canaryService`…@",
            ),
            (
                "stableService: old\n      canaryService: new",
                "pingPong: {pingService: old, pongService: new}",
                "",
            ),
            (
                "spec:\n  http:",
                "status:\n  http:",
                "has no `http`, `tls` or `tcp`",
            ),
        ],
    );
    let rule = "istio:\n          destinationRule: {stableSubsetName: s, canarySubsetName: c}";
    assert_edits(
        &input.replace("istio:", rule),
        &[
            ("canaryService: new", "canaryService: unused", ""),
            (
                "5432}], route: *both",
                "5432}], route: [{destination: {subset: c}}]",
                "whose subset is `stableSubsetName`",
            ),
        ],
    );
}

#[test]
fn analysis_templates_must_fit_together() {
    let input = format!(
        "{ROLLOUT}
  strategy:
    canary:
      steps:
      - analysis: {{templates: [{{templateName: outer}}], args: [{{name: host}}]}}
      - analysis: {{dryRun: [{{metricName: free}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata: {{name: outer}}
spec:
  templates: [{{templateName: inner, clusterScope: true}}, {{templateName: outer}}]
  args: [{{name: host}}, {{name: zone}}, {{name: times, value: '3'}}]
  metrics: [{{name: rate, interval: 1m, count: '{{{{ args.times }}}}', provider: {{web: {{url: 'a/{{{{args.host}}}}'}}}}}}]
---
apiVersion: argoproj.io/v1alpha1
kind: ClusterAnalysisTemplate
metadata: {{name: inner}}
spec:
  args: [{{name: zone, value: north}}, {{value: '3', name: times}}]
  metrics: [{{name: latency}}]
  dryRun: [{{metricName: latency}}]"
    );
    assert_edits(
        &input,
        &[
            (
                "{name: latency}",
                "{name: rate}",
                "rollout-duplicate-metric …steps[0].analysis.templates: together have \"rate\" twice in `metrics`…@rate",
            ),
            (
                "metricName: free",
                "metricName: latency",
                "\"latency\" twice in `dryRun`",
            ),
            (
                "value: '3', name",
                "value: '4', name",
                "rollout-argument-conflict …give the argument \"times\" different values…@times",
            ),
            (
                ", args: [{name: host}]}",
                "}",
                "rollout-argument-missing …need a value for the argument \"host\"…@host",
            ),
            (
                ", value: north",
                "",
                "need a value for the argument \"zone\"",
            ),
            ("{name: inner}", "{name: missing}", ""),
            (
                "value: north",
                "value: north, valueFrom: {}",
                "both `value` and `valueFrom`",
            ),
            (
                "args.host",
                "args.hots",
                "rollout-argument-undeclared …uses \"args.hots\"…@'a/",
            ),
            (
                "{name: times, value: '3'}",
                "{name: times}",
                "rollout-endless-analysis …would never end…@1m",
            ),
            (
                "'{{ args.times }}'",
                "0",
                "rollout-endless-analysis …would never end…@1m",
            ),
        ],
    );
    let in_background = input
        .replace("steps:\n      - analysis:", "analysis:")
        .replace("- analysis: {dryRun", "other: {dryRun");
    assert_edits(
        &in_background.replace(
            "args: [{name: host}]}",
            "args: [{name: host}, {name: zone}]}",
        ),
        &[
            ("'{{ args.times }}'", "0", ""),
            (
                ", {name: zone}]}",
                "]}",
                "canary.analysis.templates: need a value for the argument \"zone\"",
            ),
        ],
    );
}

#[test]
fn a_multidim_autoscaler_needs_cpu_requests_and_real_containers() {
    let input = "
apiVersion: autoscaling.gke.io/v1beta1
kind: MultidimPodAutoscaler
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  constraints: {container: [{name: '*'}, {name: web}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec: {template: {spec: {containers: [{name: web, resources: {requests: {cpu: 1}}}]}}}";
    assert_edits(
        input,
        &[
            ("requests:", "limits:", ""),
            (
                "cpu: 1",
                "memory: 1Gi",
                "multidim-cpu-request …spec.scaleTargetRef: has a container \"web\" that requests no CPU…@web",
            ),
            (
                "{name: web}]",
                "{name: www}]",
                "multidim-unknown-container …spec.constraints.container[1].name…@containers",
            ),
        ],
    );
}

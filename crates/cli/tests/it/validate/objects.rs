//! What one object's verdict takes from the others.

use super::{config_map, issues_in};
use crate::folder::Folder;

fn crd(group: &str, version: &str, kind: &str, size: &str) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = format!("{{type: object, properties: {{size: {{type: {size}}}}}}}");
    format!(
        "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: {plural}.{group}}}, \
         spec: {{group: {group}, scope: Namespaced, names: {{kind: {kind}, plural: {plural}}}, \
         versions: [{{name: {version}, served: true, storage: true, schema: {{openAPIV3Schema: {schema}}}}}]}}}}\n"
    )
}

const WIDGET: &str = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, size: big}\n";

#[test]
fn a_crd_serves_the_objects_before_it_unless_one_is_named() {
    let stream = format!(
        "{WIDGET}---\n{}",
        crd("example.com", "v1", "Widget", "integer")
    );
    assert_eq!(issues_in(&stream, ""), ["1 error size"]);
    let folder = Folder::with(&[("crd.yaml", &crd("example.com", "v1", "Widget", "string"))]);
    assert_eq!(folder.pipe(&stream, "validate - --crd crd.yaml").code, 0);
}

#[test]
fn a_crd_in_the_input_wins_over_a_bundled_one() {
    let rollout =
        "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, size: 1}\n";
    let stream = format!(
        "{rollout}---\n{}",
        crd("argoproj.io", "v1alpha1", "Rollout", "integer")
    );
    assert!(issues_in(rollout, "--no-controller-rules").contains(&"1 error size".into()));
    assert_eq!(issues_in(&stream, "--no-controller-rules"), [""; 0]);
}

#[test]
fn a_document_without_a_type_says_which_half_is_wrong() {
    assert_eq!(
        issues_in("kind: Pod\napiversion: v1\n", ""),
        ["2 error apiVersion"]
    );
    assert_eq!(issues_in("apiVersion: v1\nkind: 3\n", ""), ["2 error kind"]);
    assert_eq!(issues_in("- a\n", ""), ["1 error "]);
    let outcome = Folder::with(&[]).pipe("apiVersion: apps/v1\nkind: Deploymnet\n", "validate -");
    assert!(
        outcome.out.contains("did you mean `Deployment`?"),
        "{}",
        outcome.out
    );
}

#[test]
fn the_same_object_twice_in_one_stream_is_a_warning() {
    let (a, b) = (config_map("a", "k: v"), config_map("b", "k: v"));
    assert_eq!(
        issues_in(&format!("{a}---\n{b}---\n{a}"), ""),
        ["18 warning metadata.name"]
    );
    let apart = Folder::with(&[("dev.yaml", &a), ("prod.yaml", &a)]);
    assert_eq!(apart.run("validate . --deny-warnings").code, 0);
}

#[test]
fn a_rollout_is_held_against_the_one_service_that_it_names() {
    let rollout = "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, spec: {\
        selector: {matchLabels: {app: a}}, strategy: {blueGreen: {activeService: web}}, \
        template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}}\n";
    let service = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: b}, ports: [{port: 80}]}}";
    let list = format!("{{apiVersion: v1, kind: List, items: [{service}]}}");
    let code = |files: &[(&str, &str)], flags| {
        Folder::with(files).run(&format!("validate . {flags}")).code
    };
    assert_eq!(code(&[("a.yaml", rollout)], ""), 0);
    assert_eq!(code(&[("a.yaml", rollout), ("b.yaml", service)], ""), 1);
    assert_eq!(code(&[("a.yaml", rollout), ("b.yaml", &list)], ""), 1);
    assert_eq!(
        code(
            &[("a.yaml", rollout), ("b.yaml", service)],
            "--no-controller-rules"
        ),
        0
    );
    let other = service.replace("80", "81");
    for (copy, expected) in [(service, 1), (&list, 1), (&other, 0)] {
        let files = [("a.yaml", rollout), ("b.yaml", service), ("c.yaml", copy)];
        assert_eq!(code(&files, ""), expected, "{copy}");
    }
}

const FLUX: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: '${APP}'}
spec:
  replicas: ${REPLICAS:=2}
  selector: {matchLabels: {app: '${APP}'}}
  template:
    metadata: {labels: {app: '${APP}'}}
    spec:
      containers:
      - name: ${APP}
        image: app:${TAG}
        imagePullPolicy: ${POLICY}
        resources: {requests: {memory: 1Gi}, limits: {memory: '${MEMORY}'}}
        ports: [{containerPort: 80}]
";

#[test]
fn flux_variables_raise_no_alarm_and_hide_no_mistake() {
    assert_eq!(issues_in(FLUX, ""), [""; 0]);
    let port = "15 error spec.template.spec.containers[0].ports[0].containerPort";
    assert_eq!(
        issues_in(&FLUX.replace("Port: 80", "Port: 70000"), ""),
        [port]
    );
    assert!(issues_in(FLUX, "--literal").contains(&"5 error spec.replicas".into()));
    assert_eq!(
        issues_in(&config_map("$${A}", "k: v"), ""),
        ["4 error metadata.name"]
    );
}

#[test]
fn no_variable_can_make_a_script_a_name() {
    assert_eq!(
        issues_in(&config_map(r#""cd ${HOME}\nls""#, "k: v"), ""),
        ["4 error metadata.name"]
    );
}

#[test]
fn sops_ciphertext_raises_no_alarm_and_hides_no_mistake() {
    let text = "\
apiVersion: v1
kind: Secret
metadata: {name: a}
type: kubernetes.io/dockerconfigjson
data:
  .dockerconfigjson: ENC[AES256_GCM,data:Zm9v,iv:YmFy,tag:YmF6,type:str]
sops:
  mac: ENC[AES256_GCM,data:Zm9v,iv:YmFy,tag:YmF6,type:str]
";
    assert_eq!(issues_in(text, ""), [""; 0]);
    assert_eq!(
        issues_in(&text.replace("name: a", "name: A"), ""),
        ["3 error metadata.name"]
    );
    assert!(issues_in(text, "--literal").contains(&"7 error sops".into()));
    let sealed = text.replace("kind: Secret", "kind: ENC[AES256_GCM,data:Zm9v,type:str]");
    assert_eq!(issues_in(&sealed, ""), [""; 0]);
}

#[test]
fn an_item_whose_first_key_was_dropped_is_marked_at_a_whole_character() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - é: a\n";
    let outcome = Folder::with(&[]).pipe(pod, "validate -");
    assert_eq!(outcome.code, 1, "{}", outcome.err);
    let (_, missing) = outcome.out.split_once("name: is required").unwrap();
    assert!(missing.contains("stdin:6:5"), "{missing}");
    assert!(missing.contains("6 |   - é: a\n  |     ^\n"), "{missing}");
}

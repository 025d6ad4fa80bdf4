use kubemodel_schema::SchemaSet;

use super::*;
use crate::type_names::TypeNames;

const GAUGES: &str = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: 3d.example.com
  scope: Namespaced
  names: {kind: Gauge, plural: gauges}
  versions:
  - name: v1
    served: true
    deprecated: true
    deprecationWarning: use v2
    schema:
      openAPIV3Schema:
        type: object
        description: "A dial. Its text */ has @tags,\nand 'quotes'."
        required: [spec]
        properties:
          validate: {type: boolean}
          spec:
            type: object
            required: [unit, scale]
            properties:
              unit: {type: string, enum: [bar, "a\"b"]}
              scale: {type: integer, enum: [1, 10], default: 1}
              red-line: {type: number, nullable: true}
              marks: {type: array, items: {x-kubernetes-int-or-string: true}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              low: {type: object, properties: {alarm: {type: object, properties: {loud: {type: boolean}}}}}
              high: {type: object, properties: {alarm: {type: object, properties: {loud: {type: boolean}}}}}
"#;

fn generate(source: &str, name: Option<&str>) -> Result<Files, Error> {
    files(
        &SchemaSet::read("gauges.yaml", source.as_bytes()).unwrap(),
        &Choices::default(),
        name,
    )
}

#[test]
fn a_crd_becomes_a_package() {
    let files = generate(GAUGES, Some("@acme/gauges")).unwrap();
    let all: String = files
        .iter()
        .map(|(path, text)| format!("==> {path}\n{text}\n"))
        .collect();
    insta::assert_snapshot!(all);
}

#[test]
fn a_kind_named_index_does_not_share_a_file_with_the_index() {
    let files = generate(&GAUGES.replace("kind: Gauge", "kind: Index"), None).unwrap();
    assert!(files["3d.example.com/index.js"].contains("./v1/_index.js"));
    assert!(!files.contains_key("3d.example.com/v1/index.js"));
}

#[test]
fn a_kind_may_have_the_name_of_the_base_class() {
    let files = generate(&GAUGES.replace("kind: Gauge", "kind: Model"), None).unwrap();
    assert!(files["3d.example.com/v1/Model.d.ts"].contains("class Model extends Model_<IModel>"));
}

#[test]
fn a_name_that_npm_refuses_is_refused() {
    for name in ["", "Models", "@acme", "a\"b", "../up", "kubemodel"] {
        assert!(generate(GAUGES, Some(name)).is_err(), "{name}");
    }
}

#[test]
fn imports_take_the_shortest_way() {
    for (to, way) in [
        ("apps/v1/Spec", "./Spec"),
        ("apps/v2/Spec", "../v2/Spec"),
        ("v1/Pod", "../../v1/Pod"),
        ("_definitions", "../../_definitions"),
    ] {
        assert_eq!(folders::relative("apps/v1/Deployment", to), way);
    }
}

/// The files for [`GAUGES`], given the types of its Go package and any other packages.
fn with_go_types(types: &str, other_packages: &str) -> Files {
    let names = format!(
        "kinds: {{3d.example.com/v1/Gauge: example.com/dials/v1.Gauge}}
packages:
  example.com/dials/v1:
    apiVersion: 3d.example.com/v1
    types: {{Gauge: {{fields: {{spec: Spec}}}}, {types}}}
  {other_packages}"
    );
    let choices = Choices {
        type_names: vec![TypeNames::from_yaml(names.as_bytes()).unwrap().into()],
        ..Choices::default()
    };
    let set = SchemaSet::read("gauges.yaml", GAUGES.as_bytes()).unwrap();
    files(&set, &choices, None).unwrap()
}

fn declaration_files(files: &Files) -> Vec<&str> {
    let stems = files.keys().filter_map(|path| path.strip_suffix(".d.ts"));
    stems.filter(|stem| !stem.ends_with("index")).collect()
}

#[test]
fn each_go_type_gets_a_file() {
    let files = with_go_types(
        "Spec: {embeds: Range, fields: {unit: Unit, marks: '[]Mark', extra: Extra}},
         Range: {keys: [low, high], fields: {low: Limit, high: Ceiling}},
         Limit: {fields: {alarm: example.com/bells.Bell}}, Ceiling: {underlying: Limit},
         Unit: {}, Mark: {}, Extra: {}",
        "example.com/bells: {types: {Bell: {}}}",
    );
    let is_shown = |path: &str| path.contains("/v1/") || path.contains("Bell");
    let all: String = (files.iter())
        .filter(|(path, _)| {
            is_shown(path) && !path.contains("Gauge.") || path.ends_with("Gauge.d.ts")
        })
        .map(|(path, text)| format!("==> {path}\n{}\n", text.replace(text::HEADER, "")))
        .collect();
    insta::assert_snapshot!(all);
}

#[test]
fn no_two_files_differ_only_in_case() {
    let files = with_go_types(
        "Spec: {fields: {low: GAUGE, high: Index, unit: example.com/A.B, marks: example.com/a.C}},
         GAUGE: {}, Index: {}",
        "example.com/A: {types: {B: {}}}\n  example.com/a: {types: {C: {}}}",
    );
    let v1 = |file| format!("3d.example.com/v1/{file}");
    let mut expected = Vec::from(["GAUGE_1", "Gauge", "GaugeList", "Index_1", "Spec"].map(v1));
    expected.extend(["example.com/A/B", "example.com/A/C"].map(String::from));
    assert_eq!(declaration_files(&files), expected);
    let entry =
        "\"./3d.example.com/v1/GAUGE\": {\n      \"types\": \"./3d.example.com/v1/GAUGE_1.d.ts\"";
    assert!(files["package.json"].contains(entry));
    assert!(files["3d.example.com/v1/GAUGE_1.js"].contains("export { GAUGE as GAUGE_1 };"));
}

#[test]
fn a_go_type_whose_name_is_taken_gets_a_number() {
    let files = with_go_types(
        "Spec: {fields: {low: example.com/old.Gauge}}",
        "example.com/old: {apiVersion: 3d.example.com/v1, types: {Gauge: {}}}",
    );
    assert!(files["3d.example.com/v1/Gauge_1.d.ts"].contains("Gauge_1 as ComExampleOldGauge"));
    assert!(files["3d.example.com/v1/Gauge.d.ts"].contains("static kind"));
}

#[test]
fn a_go_package_that_has_moved_keeps_both_long_names() {
    let files = with_go_types(
        "Spec: {fields: {low: example.com/v3.Limit example.com/v2.Limit}}",
        "example.com/v2: &same {apiVersion: 3d.example.com/v1, types: {Limit: {}}}
  example.com/v3: *same",
    );
    let limit = &files["3d.example.com/v1/Limit.d.ts"];
    assert!(limit.contains("as ComExampleV2Limit") && limit.contains("as ComExampleV3Limit"));
}

#[test]
fn a_place_that_differs_from_its_go_type_keeps_its_own_fields() {
    let files = with_go_types("Spec: {fields: {extra: Limit, low: Limit}}, Limit: {}", "");
    let spec = &files["3d.example.com/v1/Spec.d.ts"];
    assert!(spec.contains("low?: ILimit;") && spec.contains("extra?: { [key: string]: any };"));
    assert!(files["3d.example.com/v1/Limit.js"].contains(r#"path: ["spec", "low"]"#));
}

#[test]
fn a_go_import_path_cannot_lead_out_of_the_package() {
    let mut names = folders::FolderNames::default();
    let spelt = names.spell("/../node_modules/a b\"/package.json");
    assert_eq!(spelt, "_/.._/node_modules_/a_b_/package.json_");
}

#[test]
fn the_index_keeps_the_interface_of_a_kind_that_a_go_type_would_hide() {
    let files = with_go_types("Spec: {fields: {low: IGauge}}, IGauge: {}", "");
    let index = &files["3d.example.com/v1/index.d.ts"];
    assert!(index.ends_with("export { IGauge } from \"./Gauge.js\";\n"));
}

#[test]
fn a_renamed_type_gets_a_file() {
    let mut choices = Choices::default();
    choices.hints.renames = vec![("Gauge.spec.low.alarm".into(), "Siren".into())];
    let set = SchemaSet::read("gauges.yaml", GAUGES.as_bytes()).unwrap();
    let files = files(&set, &choices, None).unwrap();
    assert!(files["3d.example.com/v1/Siren.js"].contains(r#"path: ["spec", "low", "alarm"]"#));
}

#[test]
fn the_output_for_a_ring_of_definitions_grows_with_its_length() {
    let size = |length: usize, every: usize| {
        let definition = |n: usize| {
            let next = format!(
                "{{$ref: '#/definitions/com.example.v1.T{}'}}",
                (n + 1) % length
            );
            let kind = match n % every {
                0 => format!("{{group: example.com, version: v1, kind: T{n}}}"),
                _ => String::new(),
            };
            let schema = format!("type: object, properties: {{next: {next}}}");
            format!(
                "  com.example.v1.T{n}: {{{schema}, x-kubernetes-group-version-kind: [{kind}]}}\n"
            )
        };
        let definitions: String = (0..length).map(definition).collect();
        let files = generate(
            &format!("swagger: '2.0'\ndefinitions:\n{definitions}"),
            None,
        );
        files.unwrap().values().map(String::len).sum::<usize>()
    };
    for every in [1, 5, usize::MAX] {
        assert!(size(100, every) < 11 * size(10, every), "a kind in {every}");
    }
}

use std::collections::BTreeMap;
use std::fs;

use kubemodel_schema::SchemaSet;
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::*;
use crate::{Generator, Language};

const TYPES: &str = r#"
// +groupName=example.com
package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"example.com/oven/shared"
	"example.com/oven/go-timers"
	"other.example/lib/v2/units"
)

type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec Recipe `json:"spec"`
}

// Recipe says what to bake — and how.
// +kubebuilder:object:generate=true
// ---
// Not for users.
type Recipe struct {
	*shared.Common `json:",inline"`
	Heating

	// The trays, from the top.
	// +optional
	Trays  Trays `protobuf:"bytes,1" json:"trays,omitempty"` // not this
	Racks  map[string][]*Rack `json:"racks"`
	Door   Hatch "json:\"door\""
	Timer  timers.Timer `json:"timer"`
	Weight units.Mass `json:"weight"`
	Probe  corev1.Probe `json:"probe"`
	Notes  struct { Author Cook `json:"author"` } `json:"notes"`
	Secret Cook `json:"-"`
	Fan    fan_Speed
	Loop   Ping `json:"loop"`
	Label  Cook `json:"label"`
}

type (
	Trays []Tray
	// A Tray holds loaves.
	Tray struct{}
	Rack struct{}
	Hatch = shared.Door
	Cook struct{}
	Heating struct { Coil Coil `json:"coil"` }
	Coil shared.Door
	fan_Speed struct{}
	Ping Pong
	Pong Ping
)
"#;

const SHARED: &str = r#"package shared

type Common struct {
	Owner Owner `json:"owner"`
	Label Owner `json:"label"`
}
type Owner struct{}
type Door struct { Hinge Hinge `json:"hinge"` }
type Hinge struct{}
"#;

const PLACES: [&str; 14] = [
    "trays",
    "racks",
    "door.hinge",
    "timer",
    "weight.unit",
    "probe.httpGet",
    "notes.author",
    "Secret",
    "Fan",
    "loop",
    "label",
    "owner",
    "coil.hinge",
    "undeclared",
];

fn checkout(more: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let files = [
        ("go.mod", "module example.com/oven\n\ngo 1.24\n"),
        ("api/v1/types.go", TYPES),
        ("api/v1/types_test.go", "type this is not Go"),
        ("shared/shared.go", SHARED),
        (
            "go-timers/timer.go",
            "package timers\ntype Timer struct{}\n",
        ),
    ];
    for (path, text) in files.iter().chain(more) {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// A CRD with an object at each of `PLACES`, no two of them alike.
fn crd() -> String {
    let mut spec = Map::new();
    for place in PLACES {
        let mut steps = place.rsplit('.');
        let object =
            |key: &str, value: Value| json!({"type": "object", "properties": {key: value}});
        let mut schema = object(&place.replace('.', "_"), json!({"type": "string"}));
        let first = steps.next_back().unwrap();
        schema = steps.fold(schema, |inner, key| object(key, inner));
        let list = json!({"type": "array", "items": schema});
        schema = match first {
            "trays" => list,
            "racks" => json!({"type": "object", "additionalProperties": list}),
            _ => schema,
        };
        spec.insert(first.to_owned(), schema);
    }
    let schema =
        json!({"type": "object", "properties": {"spec": {"type": "object", "properties": spec}}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "ovens.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": "Oven", "plural": "ovens"},
            "versions": [version],
        },
    })
    .to_string()
}

fn hints_in(folder: PathBuf) -> Result<BTreeMap<String, Hint>, Error> {
    let set = SchemaSet::read("oven.json", crd().as_bytes()).unwrap();
    let shorten =
        |(address, hint): (String, _)| (address.replace("example.com/v1/Oven.", ""), hint);
    Ok(read(&[folder], &set)?.0.into_iter().map(shorten).collect())
}

fn names_in(folder: PathBuf) -> Vec<String> {
    let hints = hints_in(folder).unwrap().into_iter();
    hints
        .filter_map(|(address, hint)| Some(format!("{address} {}", hint.name?)))
        .collect()
}

#[test]
fn names_follow_tags_embedding_aliases_and_imports() {
    let expected = [
        "spec Recipe",
        "spec.Fan FanSpeed",
        "spec.coil Coil",
        "spec.coil.hinge Hinge",
        "spec.door Door",
        "spec.door.hinge Hinge",
        "spec.label Cook",
        "spec.loop Ping",
        "spec.notes.author Cook",
        "spec.owner Owner",
        "spec.probe Probe",
        "spec.probe.httpGet HTTPGetAction",
        "spec.racks Rack",
        "spec.timer Timer",
        "spec.trays Tray",
        "spec.weight Mass",
    ];
    let checkout = checkout(&[]);
    assert_eq!(names_in(checkout.path().into()), expected);
    assert_eq!(names_in(checkout.path().join("api/v1")), expected);
}

#[test]
fn docs_leave_out_markers_and_what_is_not_for_users() {
    let hints = hints_in(checkout(&[]).path().into()).unwrap();
    assert_eq!(
        hints["spec"].doc.as_deref(),
        Some("Recipe says what to bake — and how.")
    );
    assert_eq!(
        hints["spec.trays"].doc.as_deref(),
        Some("A Tray holds loaves.")
    );
    assert_eq!(
        hints["spec.trays"].field_doc.as_deref(),
        Some("The trays, from the top.")
    );
    assert_eq!(hints["spec.racks"].field_doc, None);
}

#[test]
fn a_type_of_another_group_or_version_is_skipped() {
    let other = TYPES.replace("Recipe", "Wrong");
    let checkout = checkout(&[
        (
            "a/v1/types.go",
            &other.replace("=example.com", "=example.org"),
        ),
        ("a/v2/types.go", &other.replace("package v1", "package v2")),
        (
            "a/client/v1/oven.go",
            "// +groupName=example.com\npackage v1\ntype Oven struct{}\n",
        ),
    ]);
    assert_eq!(names_in(checkout.path().into())[0], "spec Recipe");
}

#[test]
fn a_vendored_package_is_followed() {
    let units =
        "package units\ntype Mass struct { Unit Unit `json:\"unit\"` }\ntype Unit struct{}\n";
    let checkout = checkout(&[("vendor/other.example/lib/v2/units/units.go", units)]);
    assert!(names_in(checkout.path().into()).contains(&"spec.weight.unit Unit".to_owned()));
}

#[test]
fn bad_sources_are_named() {
    let error = |folder| hints_in(folder).unwrap_err().to_string();
    let broken = checkout(&[("shared/more.go", "package shared\ntype A struct {")]);
    assert!(error(broken.path().into()).contains("more.go as Go"));
    assert!(error(broken.path().join("go-timers")).contains("for any of the kinds, such as Oven"));
    assert!(error(broken.path().join("absent")).starts_with("cannot read"));
    let deep = format!("package shared\ntype A {}int\n", "[]*".repeat(50_000));
    assert!(error(checkout(&[("shared/more.go", &deep)]).path().into()).contains("more.go as Go"));
}

#[test]
fn generated_rust_has_the_names_and_docs() {
    let (checkout, out) = (checkout(&[]), TempDir::new().unwrap());
    let generator = Generator::new(Language::Rust).source_text("oven.json", crd());
    let generator = generator
        .go_src(checkout.path())
        .rename("Oven.spec.racks", "Shelf");
    let changes = generator.write(out.path()).unwrap();
    let read = |path| fs::read_to_string(out.path().join(path)).unwrap();
    let code: String = changes.written().iter().map(read).collect();
    for part in [
        "struct Recipe",
        "struct Tray",
        "struct Shelf",
        "/// The trays, from the top.",
    ] {
        assert!(code.contains(part), "{part}");
    }
    assert!(!code.contains("struct Rack"));
}

/// The recorded names of an oven whose Go has `declarations`, without the package's lines.
fn recorded(declarations: &str) -> String {
    let source = format!(
        "package v1\ntype Oven struct {{\nMeta struct{{}} `json:\"metadata\"`\n\
         Spec Recipe `json:\"spec\"`\n}}\n{declarations}"
    );
    let checkout = checkout(&[("api/v1/types.go", &source)]);
    let set = SchemaSet::read("oven.json", crd().as_bytes()).unwrap();
    let recording = Recording::from_go(&[checkout.path().into()], &set).unwrap();
    let package = &recording.names.packages["example.com/oven/api/v1"];
    assert_eq!(package.api_version.as_deref(), Some("example.com/v1"));
    let types = package.types.iter().filter(|(name, _)| *name != "Oven");
    let line = |(name, ty)| format!("{name} {}\n", serde_json::to_string(ty).unwrap());
    types.map(line).collect::<String>().replace('"', "")
}

#[test]
fn the_record_has_packages_lists_aliases_and_embedded_structs() {
    let set = SchemaSet::read("oven.json", crd().as_bytes()).unwrap();
    let recording = Recording::from_go(&[checkout(&[]).path().into()], &set).unwrap();
    assert_eq!(
        Vec::from_iter(&recording.absent_packages),
        ["other.example/lib/v2/units"]
    );
    let text = recording.names.to_yaml().unwrap();
    for part in [
        "embeds: example.com/oven/shared.Common Heating\n",
        "racks: \"[][]Rack\"\n",
        "Trays:\n        underlying: \"[]Tray\"\n",
        "Hatch:\n        alias: true\n        underlying: example.com/oven/shared.Door\n",
        "Recipe-notes:\n        anonymous: true\n        fields:\n          author: Cook\n",
        "timer: example.com/oven/go-timers.Timer\n",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains("bake") && !text.contains("Probe"), "{text}");
}

#[test]
fn each_instance_of_a_generic_type_is_a_type_of_its_own() {
    let source = r#"
type Recipe struct {
	Door Hinged[Glass] `json:"door"`
	Coil Pair[string, Steel] `json:"coil"`
}
type Hinged[T any] struct { Hinge *T `json:"hinge"` }
type Pair[K comparable, V any] struct { Hinged[V] `json:",inline"` }
type Glass struct{}
type Steel struct{}
"#;
    assert_eq!(
        recorded(source),
        "Glass {}
Hinged_Glass {fields:{hinge:Glass}}
Hinged_Steel {fields:{hinge:Steel},keys:[hinge]}
Pair_string_Steel {embeds:Hinged_Steel}
Recipe {fields:{coil:Pair_string_Steel,door:Hinged_Glass}}
Steel {}
"
    );
}

#[test]
fn protobuf_fields_go_by_their_json_names_and_through_oneofs() {
    let source = r#"
type Recipe struct {
	FrontDoor *Recipe_Front `protobuf:"bytes,1,opt,name=front_door,json=door,proto3" json:"front_door,omitempty"`
	Heat isRecipe_Heat `protobuf_oneof:"heat"`
}
type isRecipe_Heat interface{ isRecipe_Heat() }
type Recipe_Coil struct { Coil *Wire `protobuf:"bytes,2,opt,name=coil,proto3,oneof"` }
type Recipe_Front struct{}
type Recipe_Front_Timer struct { Timer *Wire `protobuf:"bytes,1,opt,name=timer,proto3,oneof"` }
type Wire struct{}
"#;
    assert_eq!(
        recorded(source),
        "Recipe {fields:{coil:Wire,door:Recipe_Front}}\nRecipe_Front {}\nWire {}\n"
    );
}

//! The fields that name something: what they may name, and where that is declared.

use std::ops::Range;

use kubemodel_check::Manifest;
use kubemodel_document::{Node, Position, Step};
use kubemodel_validate::ObjectId;
use kubemodel_workspace::Check;

use crate::cursor::Cursor;
use crate::outline::{Outline, Role, Token, documents, ends_with};

/// The last keys of a path, and the kind of the object that it names.
const OBJECTS: [(&[&str], &str); 19] = [
    (&["configMap", "name"], "ConfigMap"),
    (&["configMapRef", "name"], "ConfigMap"),
    (&["configMapKeyRef", "name"], "ConfigMap"),
    (&["secret", "name"], "Secret"),
    (&["secretRef", "name"], "Secret"),
    (&["secretKeyRef", "name"], "Secret"),
    (&["imagePullSecrets", "name"], "Secret"),
    (&["secretName"], "Secret"),
    (&["claimName"], "PersistentVolumeClaim"),
    (&["serviceAccountName"], "ServiceAccount"),
    (&["service", "name"], "Service"),
    (&["backendRefs", "name"], "Service"),
    (&["serviceName"], "Service"),
    (&["canaryService"], "Service"),
    (&["stableService"], "Service"),
    (&["activeService"], "Service"),
    (&["previewService"], "Service"),
    (&["templateName"], "AnalysisTemplate"),
    (&["parentRefs", "name"], "Gateway"),
];

/// So many objects are read to find the ports or the copies that one name may mean.
const MOST_READ: usize = 50;

/// Where something is declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// In the same text.
    Here(Range<usize>),
    /// In the file of this name.
    Elsewhere(String, Position),
}

/// What a field names.
enum Target<'a> {
    /// One of these values in its own document.
    Local(Vec<&'a Token>),
    Object(&'a str),
    /// A key of the object of this kind and name.
    Key(&'a str, &'a str),
    /// A port of any container.
    ContainerPort,
    /// A port of the Service of this name.
    ServicePort(&'a str),
}

fn target<'a>(cursor: &'a Cursor<'_>) -> Option<Target<'a>> {
    let (outline, path) = (&cursor.outline, &cursor.token.path[..]);
    let is = |names: &[&str]| cursor.token.role == Role::Value && ends_with(path, names);
    let above = |levels: usize| &path[..path.len().saturating_sub(levels)];
    if is(&["volumeMounts", "name"]) || is(&["volumeDevices", "name"]) {
        let volumes = outline.values_named(cursor.root(), &["volumes", "name"]);
        let claims =
            outline.values_named(cursor.root(), &["volumeClaimTemplates", "metadata", "name"]);
        return Some(Target::Local(volumes.chain(claims).collect()));
    }
    if is(&["httpGet", "port"]) || is(&["tcpSocket", "port"]) {
        let container = &path[..=path.iter().rposition(|it| it.name().is_none())?];
        return Some(Target::Local(
            outline
                .values_named(container, &["ports", "name"])
                .collect(),
        ));
    }
    if is(&["ports", "targetPort"]) {
        return Some(Target::ContainerPort);
    }
    if is(&["service", "port", "name"]) {
        return Some(Target::ServicePort(outline.field(above(2), "name")?));
    }
    for (reference, kind) in [("configMapKeyRef", "ConfigMap"), ("secretKeyRef", "Secret")] {
        if is(&[reference, "key"]) {
            return Some(Target::Key(kind, cursor.sibling("name")?));
        }
    }
    let stated = cursor.sibling("kind").filter(|_| is(&["name"]));
    let known = || Some(OBJECTS.iter().find(|it| is(it.0))?.1);
    stated.or_else(known).map(Target::Object)
}

/// Whether `id` is where the cursor's object can name it. A kustomization may give either a namespace.
fn is_in_reach(cursor: &Cursor<'_>, id: &ObjectId) -> bool {
    let own = cursor
        .sibling("namespace")
        .or(cursor.of_metadata("namespace"));
    id.namespace.is_empty() || own.is_none_or(|it| it == id.namespace)
}

fn objects<'a>(
    check: &'a Check,
    cursor: &'a Cursor<'_>,
    kind: &'a str,
    name: &'a str,
) -> impl Iterator<Item = Manifest> {
    let is_it = move |id: &ObjectId| id.kind == kind && id.name == name && is_in_reach(cursor, id);
    check.listed(is_it).take(MOST_READ)
}

/// Each thing that the field at the cursor may name, with its place. Objects are too many for that.
fn parts(
    check: &Check,
    text: &str,
    cursor: &Cursor<'_>,
    target: &Target<'_>,
) -> Vec<(String, Definition)> {
    let place =
        |it: &Manifest, span| Definition::Elsewhere(it.file().name.clone(), it.position_of(span));
    let port_names = |object: &Manifest, holder: &Node| -> Vec<_> {
        let names = holder
            .get("ports")
            .map_or(&[][..], Node::items)
            .iter()
            .filter_map(|it| it.get("name"));
        names
            .filter_map(|it| Some((it.as_str()?.to_owned(), place(object, it.span))))
            .collect()
    };
    let here = |outline: &Outline<'_>, it: &Token| {
        (
            outline.str(it).to_owned(),
            Definition::Here(it.range.clone()),
        )
    };
    let mut found = Vec::new();
    match *target {
        Target::Local(ref tokens) => {
            found.extend(tokens.iter().map(|it| here(&cursor.outline, it)))
        }
        Target::Object(_) => {}
        Target::Key(kind, name) => {
            for object in objects(check, cursor, kind, name) {
                let maps = ["data", "stringData", "binaryData"].map(|it| object.root.get(it));
                let entries = maps.into_iter().flatten().flat_map(Node::entries);
                found.extend(entries.map(|it| (it.key.to_string(), place(&object, it.key_span))));
            }
        }
        Target::ServicePort(name) => {
            for service in objects(check, cursor, "Service", name) {
                found.extend(
                    service
                        .root
                        .get("spec")
                        .into_iter()
                        .flat_map(|it| port_names(&service, it)),
                );
            }
        }
        Target::ContainerPort => {
            for outline in documents(text).into_iter().map(|it| Outline::of(text, it)) {
                found.extend(
                    outline
                        .values_named(&[], &["containers", "ports", "name"])
                        .map(|it| here(&outline, it)),
                );
            }
            let own = cursor
                .of_metadata("name")
                .filter(|_| found.is_empty())
                .unwrap_or_default();
            let is_namesake = |id: &ObjectId| id.name == own && is_in_reach(cursor, id);
            for workload in check.listed(is_namesake).take(MOST_READ) {
                let containers = workload
                    .root
                    .at(&["spec", "template", "spec", "containers"]);
                found.extend(
                    containers
                        .into_iter()
                        .flat_map(Node::items)
                        .flat_map(|it| port_names(&workload, it)),
                );
            }
        }
    }
    found
}

pub(crate) fn candidates(check: &Check, text: &str, cursor: &Cursor<'_>) -> Vec<String> {
    match target(cursor) {
        Some(Target::Object(kind)) => {
            let ids = check
                .ids()
                .filter(|id| id.kind == kind && is_in_reach(cursor, id));
            ids.map(|it| it.name.to_string()).collect()
        }
        Some(target) => parts(check, text, cursor, &target)
            .into_iter()
            .map(|it| it.0)
            .collect(),
        None => Vec::new(),
    }
}

/// Where the volume, port, key, object or kind at `offset` is declared.
pub fn definitions(check: &Check, text: &str, offset: usize) -> Vec<Definition> {
    let Some(cursor) = Cursor::at(text, offset) else {
        return Vec::new();
    };
    let start = |it: Manifest| Definition::Elsewhere(it.file().name.clone(), it.position());
    if matches!(cursor.path(), [Step::Field(name)] if name == "kind") {
        let kind = check.registry().and_then(|it| cursor.kind(it));
        let name = kind
            .map(|it| format!("{}.{}", it.plural, it.group))
            .unwrap_or_default();
        return objects(check, &cursor, "CustomResourceDefinition", &name)
            .map(start)
            .collect();
    }
    match target(&cursor) {
        Some(Target::Object(kind)) => objects(check, &cursor, kind, cursor.text())
            .map(start)
            .collect(),
        Some(target) => {
            let named = parts(check, text, &cursor, &target)
                .into_iter()
                .filter(|it| it.0 == cursor.text());
            named.map(|it| it.1).collect()
        }
        None => Vec::new(),
    }
}

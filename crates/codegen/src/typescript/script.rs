//! The `.js` file of one kind or named definition.

use kubemodel_schema::{Provenance, builtin, compact};

use super::RUNTIME;
use super::layout::{Layout, TypeMeta, built_in_module};
use super::text::{HEADER, json_string, string};
use crate::plan::{PlaceId, Shape, Ty};

pub(super) fn of(layout: &Layout<'_>, root: PlaceId) -> String {
    if let Some(statement) = reexport(layout, root) {
        return statement;
    }
    let place = &layout.plan[root];
    if !matches!(place.shape, Shape::Struct(_)) {
        return format!("{HEADER}export {{}};\n");
    }
    let mut body = String::new();
    if let Some(TypeMeta { api_version, kind }) = layout.type_meta(root) {
        body += &format!("  static apiVersion = {};\n", string(&api_version));
        body += &format!("  static kind = {};\n", string(&kind));
        body += "  static is = /* @__PURE__ */ kubemodel.createTypeMetaGuard(this);\n";
    }
    if let Some(schema) = embedded_schema(layout, root) {
        body += &format!("  static kubemodelSchema = {{ {schema} }};\n");
    }
    let import = format!("import * as kubemodel from {};\n", string(RUNTIME));
    format!(
        "{HEADER}{import}\nexport class {} extends kubemodel.Model {{\n{body}}}\n",
        place.name
    )
}

/// The whole file of a root that is only another name for a built-in type.
pub(super) fn reexport(layout: &Layout<'_>, root: PlaceId) -> Option<String> {
    let Shape::Alias(Ty::BuiltIn(built_in)) = &layout.plan[root].shape else {
        return None;
    };
    let (module, name) = built_in_module(&built_in.id);
    let statement = || format!("{HEADER}export * from {};\n", string(&module));
    (name == layout.plan[root].name).then(statement)
}

/// What the runtime needs to validate `root`; nothing for the kinds that it knows, and their lists.
fn embedded_schema(layout: &Layout<'_>, root: PlaceId) -> Option<String> {
    let place = &layout.plan[root];
    let built_in = place
        .definition
        .as_deref()
        .filter(|id| builtin::definition(id).is_some());
    let listed = layout.listed_kind(root);
    match (&place.kind, built_in.filter(|_| layout.is_kubernetes)) {
        _ if listed.is_some_and(|kind| kind.provenance != Provenance::User) => None,
        (Some(_), Some(_)) => None,
        (Some(kind), None) => Some(format!("kind: {}", json_string(&compact::write_kind(kind)))),
        (None, Some(id)) => Some(format!("builtIn: {}", string(id))),
        (None, None) => Some(format!(
            "part: {}",
            json_string(&compact::write(&place.schema))
        )),
    }
}

//! Descriptions of the built-in types, which the table lacks and the build script gathers.

use std::collections::HashMap;
use std::sync::LazyLock;

/// By full id and then by field, with the empty name for the definition itself.
static DESCRIPTIONS: LazyLock<HashMap<&str, HashMap<&str, String>>> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("OUT_DIR"), "/descriptions.json"));
    serde_json::from_str(json).expect("the build script writes this shape")
});

/// The description of the built-in definition with the full id `id`, or of one of its fields.
pub fn built_in(id: &str, field: Option<&str>) -> Option<&'static str> {
    let definition = DESCRIPTIONS
        .get(id)
        .or_else(|| DESCRIPTIONS.get(&*stable_id(id)?))?;
    definition
        .get(field.unwrap_or_default())
        .map(String::as_str)
}

/// An alpha or beta type is described as the stable type that it became.
fn stable_id(id: &str) -> Option<String> {
    let (package, name) = id.rsplit_once('.')?;
    Some(format!("{}.v1.{name}", package.rsplit_once('.')?.0))
}

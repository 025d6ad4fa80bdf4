//! The kinds and types that are compiled into the server, from the text under `table/`.

pub(crate) mod definitions;
mod gates;
mod go_fields;
mod ids;
mod kinds;
mod release;
mod row;
mod special;

pub use gates::{Gate, GateDefault, Stage, gate, gates};
pub use go_fields::{GoField, GoStruct, PatchStrategy, go_struct};
pub use ids::{owns, short_id};
pub(crate) use kinds::Lifecycle;
pub use kinds::{is_off_by_default, kind, kinds};
pub(crate) use release::is_deprecated_after;
pub(crate) use special::special;

use crate::{KubernetesVersion, SchemaRef, SchemaSet, VersionRange};

/// The definition with a full id, such as `io.k8s.api.core.v1.PodSpec`, if any release has it.
pub fn definition(id: &str) -> Option<SchemaRef> {
    definitions::find(short_id(id)).filter(|_| owns(id))
}

/// Whether only earlier releases have the definition with a full id.
pub fn is_removed(id: &str) -> bool {
    definition_versions(id).is_some_and(|versions| versions.removed.is_some())
}

/// The releases that have the definition with a full id.
pub fn definition_versions(id: &str) -> Option<VersionRange> {
    definitions::versions(short_id(id)).filter(|_| owns(id))
}

/// The kinds and definitions of one release, with the fields of that release alone.
pub fn set(version: KubernetesVersion) -> SchemaSet {
    described_set(version, |_, _| None)
}

/// Gives the description of the definition with a full id, or of one of its fields.
pub type Describe = fn(&str, Option<&str>) -> Option<&'static str>;

/// As [`set`], with the descriptions that the table lacks.
pub fn described_set(version: KubernetesVersion, describe: Describe) -> SchemaSet {
    let release = release::Release::new(version, describe);
    let kinds = kinds().filter(|kind| kind.versions.contains(version));
    let definitions = definitions::all().filter(|(_, versions, _)| versions.contains(version));
    SchemaSet {
        kinds: kinds.map(|kind| release.kind(&kind).into()).collect(),
        definitions: definitions
            .map(|(id, _, schema)| (id.into(), release.schema(&schema)))
            .collect(),
    }
}

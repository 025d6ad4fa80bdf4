//! The server's own defaults and rules for built-in kinds, a module per API area.

mod draft;
mod kind_rules;
pub(crate) mod pod;
pub(crate) mod workloads;

use kubemodel_schema::Kind;

pub(crate) use self::draft::Draft;
pub(crate) use self::kind_rules::KindRules;

/// The kinds of each area.
const AREAS: &[&[KindRules]] = &[pod::KINDS, workloads::KINDS];

/// The rules for `kind`. One that has none, such as an alpha version, is held to its schema alone.
pub(crate) fn rules_for(kind: &Kind) -> &'static KindRules {
    const NONE: KindRules = KindRules::new("", "").name(kubemodel_formats::names::path_segment);
    let mut all = AREAS.iter().copied().flatten();
    all.find(|rules| rules.are_for(kind)).unwrap_or(&NONE)
}

//! The `{{args.NAME}}` placeholders in a metric.
//!
//! Matches `ResolveMetricArgs` in Argo Rollouts' `utils/analysis`, and `ResolveArgs` in
//! `utils/template`.

use kubemodel_schema::nearest;

use crate::field::{Names, ReadOnly, Seen};
use crate::messages::Quoted;
use crate::rules::Warning;
use crate::{Fix, Reason};

/// One `{{tag}}`.
pub(in crate::controller) struct Placeholder<'a> {
    /// The string that has it.
    pub field: ReadOnly<'a>,
    pub tag: &'a str,
}

impl<'a> Placeholder<'a> {
    /// The argument that it names. The controller resolves no other tag.
    pub fn argument(&self) -> Option<&'a str> {
        self.tag.strip_prefix("args.")
    }
}

pub(super) fn check_declared(metric: ReadOnly<'_>, declared: &Seen<&str>) {
    for placeholder in placeholders_in(metric) {
        if placeholder
            .argument()
            .is_some_and(|name| declared.contains(name))
        {
            continue;
        }
        let field = placeholder
            .field
            .as_warning(Warning::ANALYSIS_UNDECLARED_ARGUMENT);
        let fix = field.suggest(declared.len(), || {
            let written = placeholder.argument().unwrap_or(placeholder.tag);
            let meant = nearest(written, declared.names())?;
            Some(Fix::Advice(format!("did you mean `{{{{args.{meant}}}}}`?")))
        });
        let message = format_args!(
            "uses {}, which is not declared in `args`",
            Quoted(placeholder.tag)
        );
        field.report_with_fix(Reason::NotFound, message, fix);
    }
}

/// The placeholders in all the strings of `metric`, each at its first use.
pub(in crate::controller) fn placeholders_in(metric: ReadOnly<'_>) -> Vec<Placeholder<'_>> {
    fn collect<'a>(field: ReadOnly<'a>, found: &mut Vec<Placeholder<'a>>) {
        let tags = split(field.str()).filter_map(|(_, tag)| tag);
        found.extend(tags.map(|tag| Placeholder { field, tag }));
        for child in field.each().chain(field.fields().map(|(_, child)| child)) {
            collect(child, found);
        }
    }
    let (mut found, mut seen) = (Vec::new(), Names::new());
    collect(metric, &mut found);
    found.retain(|placeholder| seen.insert(placeholder.tag));
    found
}

/// `text` with the value of each argument instead of its placeholder.
pub(in crate::controller) fn fill_in<'a>(
    text: &'a str,
    value_of: impl Fn(&str) -> Option<&'a str>,
) -> String {
    let value = |tag: Option<&str>| value_of(tag?.strip_prefix("args.")?);
    let pieces = split(text).map(|(plain, tag)| [plain, value(tag).unwrap_or_default()]);
    pieces.flatten().collect()
}

/// Splits text at each `{{tag}}`, into the plain text before it and the tag.
fn split(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive("}}").map(|piece| {
        let parts = piece
            .strip_suffix("}}")
            .and_then(|piece| piece.split_once("{{"));
        parts.map_or((piece, None), |(plain, tag)| (plain, Some(tag.trim())))
    })
}

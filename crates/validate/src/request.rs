//! What the server holds against a request before it reads the object.

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Provenance, builtin};

use crate::field::Field;
use crate::rules::Warning;
use crate::{Fix, Options, Reason};

/// The most that the server reads of one request.
const REQUEST_BYTES: usize = 3 * 1024 * 1024;

pub(crate) fn check(object: Field<'_>, kind: &Kind, options: &Options) {
    let api_version = object.get("apiVersion");
    if let Some(warning) = &kind.deprecation {
        api_version.warn(Warning::DEPRECATED_API, warning);
    }
    if kind.provenance == Provenance::BuiltIn {
        check_is_served(api_version, kind, options);
    }
    // Only a long text is worth writing out again to be measured.
    let long =
        |node: &&Node| node.span.end.saturating_sub(node.span.start) as usize > REQUEST_BYTES / 3;
    if let Some(node) = object.node().filter(long) {
        let bytes = node.to_string().len();
        let message = format_args!("is {bytes} bytes as JSON; the server takes at most 3 MiB");
        object.unless(bytes <= REQUEST_BYTES, Reason::TooLong, message);
    }
}

fn check_is_served(api_version: Field<'_>, kind: &Kind, options: &Options) {
    let is_stable = !kind.version.contains(['a', 'b']);
    match options.runtime_config.serves(kind) {
        Some(false) => {
            api_version.report(
                Reason::NotFound,
                format_args!("the server has {kind} turned off"),
            );
        }
        None if !is_stable && builtin::is_off_by_default(kind) => {
            let advice = format!(
                "if yours has it on, say so with `--runtime-config {}=true`",
                kind.api_version()
            );
            api_version
                .as_warning(Warning::DISABLED_API)
                .report_with_fix(
                    Reason::NotFound,
                    format_args!("a server does not serve {kind} by default"),
                    Some(Fix::Advice(advice)),
                );
        }
        _ => {}
    }
}

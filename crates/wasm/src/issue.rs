//! Issues in the form that JavaScript gets them: `Issue` in `npm/src/issue.ts`.

use kubemodel_document::{Node, Span};
use kubemodel_validate::{Issue, Origin, Path, Reason, Rule, Step};
use serde_json::{Value, json};

/// Release 0.1 reported an object without a usable type as the server's refusal of one field, and
/// programs may depend on that. `has_schema` is whether its class brought a schema.
pub(crate) fn as_released(mut issue: Issue, has_schema: bool) -> Issue {
    let steps = &mut issue.path.0;
    match issue.rule {
        Rule::UNSERVED_API if has_schema => {}
        Rule::MISSING_SCHEMA | Rule::REMOVED_API | Rule::UNSERVED_API => {
            steps.pop();
            steps.push(Step::Field("kind".into()));
        }
        Rule::MISSING_TYPE if matches!(steps.last(), Some(Step::Field(_))) => {}
        Rule::MISSING_TYPE => steps.push(Step::Field("apiVersion".into())),
        _ => return issue,
    }
    Issue {
        origin: Origin::Server,
        reason: Reason::Invalid,
        // With no span, `describe` points at the field that the path names.
        span: Span::default(),
        ..issue
    }
}

/// `root` is the value that `issue` was found in.
pub(crate) fn describe(issue: &Issue, root: &Node) -> Value {
    let (named, marked) = (issue.path.pointer(), Path::to(issue.span, root).0.pointer());
    // A field that is missing is marked by what holds it, but named by the server.
    let is_below = named
        .strip_prefix(&marked)
        .is_some_and(|rest| rest.starts_with('/'));
    let mut described = json!({
        "instancePath": if is_below { named } else { marked },
        "rule": issue.rule.id(),
        "keyword": keyword(issue.reason),
        "message": issue.message,
        "path": issue.path.to_string(),
        "reason": issue.reason.as_str(),
        "origin": issue.origin.as_str(),
        "severity": issue.severity.as_str(),
    });
    if let Some(hint) = &issue.fix {
        described["hint"] = hint.hint(None).into();
    }
    described
}

/// The JSON Schema keyword that comes nearest, for code that was written against Ajv's errors.
fn keyword(reason: Reason) -> &'static str {
    match reason {
        Reason::Required => "required",
        Reason::TypeInvalid => "type",
        Reason::NotSupported => "enum",
        Reason::UnknownField => "additionalProperties",
        Reason::TooLong => "maxLength",
        Reason::TooMany => "maxItems",
        Reason::Duplicate => "uniqueItems",
        _ => "rule",
    }
}

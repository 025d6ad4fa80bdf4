//! Issues in the form that JavaScript gets them.

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Missing};
use kubemodel_validate::{Fix, Issue, Origin, Path, Reason, Severity, Step};
use serde_json::{Value, json};

/// The issues of one request.
#[derive(Default)]
pub(crate) struct Report {
    issues: Vec<Issue>,
}

impl Report {
    pub fn add(&mut self, issues: Vec<Issue>) {
        self.issues.extend(issues);
    }

    /// Puts what `judge` finds under `items[index]`.
    pub fn within_item(&mut self, index: usize, judge: impl FnOnce(&mut Self)) {
        let before = self.issues.len();
        judge(self);
        for issue in &mut self.issues[before..] {
            issue
                .path
                .0
                .splice(..0, [Step::Field("items".into()), Step::Index(index)]);
        }
    }

    /// Whether `object` says that it is a `kind`, and the server would take one.
    pub fn expect_kind(&mut self, object: &Node, kind: &Kind) -> bool {
        let before = self.issues.len();
        for (key, expected) in [("apiVersion", &*kind.api_version()), ("kind", &kind.name)] {
            if object.str_at(&[key]) != Some(expected) {
                self.refuse(object, key, format!("must be `{expected}`"), None);
            }
        }
        if !kind.served {
            self.refuse(
                object,
                "apiVersion",
                "is a version that is not served".to_owned(),
                None,
            );
        }
        self.issues.len() == before
    }

    pub fn missing_kind(&mut self, object: &Node, missing: &Missing) {
        const ADVICE: &str = "for a generated kind, call `new Kind(value).validate()`";
        let hint = missing
            .hint()
            .or_else(|| matches!(missing, Missing::Unknown { .. }).then(|| ADVICE.into()));
        match ["apiVersion", "kind"]
            .into_iter()
            .find(|key| object.str_at(&[key]).is_none())
        {
            Some(key) if object.as_map().is_some() => {
                self.refuse(object, key, "must be given, as a string".into(), None)
            }
            Some(key) => self.refuse(
                object,
                key,
                format!("is missing: the value is {}", object.kind_name()),
                None,
            ),
            None => self.refuse(object, "kind", missing.to_string(), hint),
        }
    }

    fn refuse(&mut self, object: &Node, key: &str, message: String, hint: Option<String>) {
        self.issues.push(Issue {
            severity: Severity::Error,
            origin: Origin::Server,
            path: Path::field(key),
            reason: Reason::Invalid,
            message,
            rule: kubemodel_validate::Rule::INVALID,
            related: Vec::new(),
            fix: hint.map(Fix::Advice),
            span: object.get(key).unwrap_or(object).span,
        });
    }

    /// `sent` reads the value again; it is called only if there is an issue to place.
    pub fn finish<E>(self, sent: impl FnOnce() -> Result<Node, E>) -> Result<Value, E> {
        if self.issues.is_empty() {
            return Ok(json!([]));
        }
        let root = sent()?;
        Ok(self
            .issues
            .iter()
            .map(|issue| describe(issue, &root))
            .collect())
    }
}

fn describe(issue: &Issue, root: &Node) -> Value {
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

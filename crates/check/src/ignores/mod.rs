//! Findings that the user has chosen to ignore, in the project file or in a comment.

mod comment;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kubemodel_document::Span;
use kubemodel_validate::{Fix, Issue, Origin, Rule};

use crate::{File, Finding, Place, Resource, Status, input_issues};
pub(crate) use comment::Comment;
pub use comment::is_ignored_by_comment;

/// Says whether an [`Ignore`] applies in a file, given the file's name.
pub type FileFilter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// One rule that the project ignores.
pub struct Ignore {
    /// The rule's id, as it is written.
    pub rule: String,
    /// The files that it is ignored in, if not all.
    pub files: Option<FileFilter>,
    /// The fields that it is ignored at and below, if not all. `[*]` stands for any index or key.
    pub fields: Vec<String>,
    /// Where the id is written.
    pub place: Place,
}

/// The project's ignores, which remember whether they matched anything.
#[derive(Default)]
pub struct Ignores(Vec<(Ignore, AtomicBool)>);

impl FromIterator<Ignore> for Ignores {
    fn from_iter<I: IntoIterator<Item = Ignore>>(ignores: I) -> Self {
        let unused = |ignore| (ignore, AtomicBool::new(false));
        Self(ignores.into_iter().map(unused).collect())
    }
}

impl Ignores {
    /// The project file, with a warning for each ignore that has matched nothing, if there is one.
    /// `was_tried` says whether the run covered everything that an ignore applies to.
    pub fn unused(&self, mut was_tried: impl FnMut(&Ignore) -> bool) -> Option<Resource> {
        let unused = self
            .0
            .iter()
            .filter(|(_, used)| !used.load(Ordering::Relaxed));
        let findings: Vec<Finding> = unused
            .map(|(ignore, _)| ignore)
            .filter(|ignore| ignore.rule != Rule::UNUSED_IGNORE.id())
            .filter(|ignore| Rule::named(&ignore.rule).is_none() || was_tried(ignore))
            .map(|ignore| {
                Finding::at(
                    ignore.place.clone(),
                    unused_ignore(&ignore.rule, Span::NONE),
                )
            })
            .filter(|warning| !self.matches(warning))
            .collect();
        let Place { file, start, .. } = &findings.first()?.place;
        let resource = Resource::at(file, *start).skipped("the project file");
        Some(Resource {
            findings,
            ..resource
        })
    }

    /// Takes the ignored findings out of a `resource` whose findings were moved or added after the
    /// verdict, and works its status out again. `is_commented` says which a comment ignores.
    pub fn apply(
        &self,
        mut resource: Resource,
        is_commented: impl Fn(&Finding) -> bool,
    ) -> Resource {
        let is_ignored = |finding: &mut Finding| self.matches(finding) | is_commented(finding);
        let ignored: Vec<Finding> = resource.findings.extract_if(.., is_ignored).collect();
        count_ignored(&mut resource, &ignored);
        resource.settle()
    }

    /// Whether `finding` is ignored. Every ignore that matches it counts as used.
    pub(crate) fn matches(&self, finding: &Finding) -> bool {
        let matching = self.0.iter().filter(|(ignore, _)| ignore.matches(finding));
        matching
            .map(|(_, used)| used.store(true, Ordering::Relaxed))
            .count()
            > 0
    }
}

impl Ignore {
    /// Whether it applies in `file`.
    pub fn applies_in(&self, file: &str) -> bool {
        self.files.as_ref().is_none_or(|filter| filter(file))
    }

    fn matches(&self, finding: &Finding) -> bool {
        let is_at = |field: &String| is_at_or_below(&finding.path.to_string(), field);
        let File { name, .. } = &*finding.place.file;
        finding.rule.id() == self.rule
            && (self.fields.is_empty() || self.fields.iter().any(is_at))
            && self.applies_in(name)
    }
}

fn is_at_or_below(path: &str, field: &str) -> bool {
    let mut pieces = field.split("[*]");
    let first = path.strip_prefix(pieces.next().unwrap_or_default());
    let rest = pieces.fold(first, |rest, piece| {
        let (_, after_index) = rest?.strip_prefix('[')?.split_once(']')?;
        after_index.strip_prefix(piece)
    });
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// Takes the ignored findings out of `resource`, and gives a warning for each unused comment.
pub(crate) fn apply_ignores(
    resource: &mut Resource,
    project: &Ignores,
    comments: &[Comment],
) -> Vec<Issue> {
    if resource.findings.is_empty() && comments.is_empty() {
        return Vec::new();
    }
    let mut used: HashMap<_, _> = (comments.iter())
        .map(|comment| ((comment.line, comment.rule.as_str()), false))
        .collect();
    let is_ignored = |finding: &mut Finding| {
        let mut is_ignored = project.matches(finding);
        for line in [finding.place.start.line, finding.path_position.line] {
            if let Some(used) = used.get_mut(&(line, finding.rule.id())) {
                (*used, is_ignored) = (true, true);
            }
        }
        is_ignored
    };
    let ignored: Vec<Finding> = resource.findings.extract_if(.., is_ignored).collect();
    count_ignored(resource, &ignored);
    // A comment cannot be called unused in an object that was not judged.
    let was_judged = resource.status == Status::Valid;
    let is_unused =
        |comment: &&Comment| was_judged && !used[&(comment.line, comment.rule.as_str())];
    let unused = comments.iter().filter(is_unused);
    unused.map(|it| unused_ignore(&it.rule, it.span)).collect()
}

fn count_ignored(resource: &mut Resource, ignored: &[Finding]) {
    resource.ignored += ignored.len();
    // The server stops at some errors, and so does the validator.
    if (ignored.iter()).any(|finding| finding.is_error() && finding.origin == Origin::Server) {
        let note = "an error is ignored, and may hide others";
        resource.note.get_or_insert_with(|| note.into());
    }
}

fn unused_ignore(rule: &str, span: Span) -> Issue {
    let advice = |text: &str| Fix::Advice(text.into());
    let listing = || advice("`kubemodel rules` lists the ids");
    let (message, fix) = match Rule::named(rule) {
        Some(_) => (
            format!("`{rule}` is ignored here, but no finding matches"),
            advice("remove this ignore"),
        ),
        None if rule.is_empty() => ("this ignore names no rule".into(), listing()),
        None => (
            format!("`{rule}` is ignored here, but no rule has that id"),
            Fix::nearest(rule, Rule::all().map(Rule::id)).unwrap_or_else(listing),
        ),
    };
    input_issues::as_warning(Issue {
        fix: Some(fix),
        ..input_issues::about_document(Rule::UNUSED_IGNORE, span, message)
    })
}

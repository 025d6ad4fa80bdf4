//! From issues to the findings of a [`Resource`]: placed in the text, redacted, and not ignored.

use std::sync::Arc;

use kubemodel_document::{Node, Position, ReadError, Span, Text};
use kubemodel_validate::{Issue, Related, Rule};

use super::Judge;
use crate::ignores::apply_ignores;
use crate::manifest::DocumentText;
use crate::secrets::{Redaction, is_plain_name};
use crate::{
    Excerpt, File, Finding, Manifest, Place, RelatedPlace, Resource, Suggestion, TypeMeta,
    input_issues,
};

/// A value longer than this is not repeated in a hint.
const QUOTABLE_BYTES: usize = 40;

/// Following an issue's path costs a search of every map on the way, so past this many none is.
const MANY_ISSUES: usize = 1000;

impl Judge<'_> {
    /// `manifest`, not judged, for this reason.
    pub fn skipped(self, manifest: &Manifest, reason: &str) -> Resource {
        self.resource(manifest).skipped(reason)
    }

    /// `manifest` with issues that the caller found.
    pub fn with_issues(self, manifest: &Manifest, issues: Vec<Issue>) -> Resource {
        let mut resource = self.resource(manifest);
        resource.findings = self.findings(manifest, issues);
        if let Some(ignores) = &self.settings.ignores {
            // Without its result the command has failed, so only a warning can be ignored.
            let errors: Vec<_> = resource
                .findings
                .extract_if(.., |it| it.is_error())
                .collect();
            apply_ignores(&mut resource, ignores, &manifest.comments);
            resource.findings.extend(errors);
        }
        resource.settle()
    }

    /// A document that could not be read.
    pub fn unreadable(self, file: &Arc<File>, error: &ReadError) -> Resource {
        let mut resource = Resource::at(file, error.position());
        let mut finding = Finding::at(
            Place::at(file, error.position()),
            input_issues::unreadable(error),
        );
        if let Some((source, span)) = error.place() {
            resource.template = helm_template(source.text());
            finding.place.end = source.end_position(span);
            match Redaction::of_unreadable(file, source.text()) {
                Some(redaction) => finding.message = redaction.message(finding.message, &[]),
                None => finding.place.excerpt = Excerpt::of(source.text(), span),
            }
        }
        self.failed(resource, finding)
    }

    /// A file that gave no document, for the reason in `message`.
    pub fn failed_file(self, file: &Arc<File>, rule: Rule, message: String) -> Resource {
        let issue = input_issues::about_document(rule, Span::NONE, message);
        let finding = Finding::at(Place::at(file, Position::START), issue);
        self.failed(Resource::at(file, Position::START), finding)
    }

    fn failed(self, mut resource: Resource, finding: Finding) -> Resource {
        resource.findings.push(finding);
        self.ignoring(resource.failed(), None)
    }

    /// Applies the ignores, and works out the status from the findings that are left.
    pub(super) fn conclude(self, resource: Resource, manifest: &Manifest) -> Resource {
        self.ignoring(resource, Some(manifest))
    }

    fn ignoring(self, mut resource: Resource, manifest: Option<&Manifest>) -> Resource {
        if let Some(ignores) = &self.settings.ignores {
            let comments = manifest.map_or(&[][..], |manifest| &manifest.comments);
            let unused = apply_ignores(&mut resource, ignores, comments);
            if let Some(manifest) = manifest.filter(|_| !unused.is_empty()) {
                let mut warnings = self.findings(manifest, unused);
                warnings.retain(|warning| !ignores.matches(warning));
                resource.findings.extend(warnings);
            }
        }
        resource.settle()
    }

    /// `manifest` with no verdict yet. Call it before validation, which changes the tree.
    pub(super) fn resource(self, manifest: &Manifest) -> Resource {
        let Manifest { root, text, .. } = manifest;
        let shown = |keys: &[&str]| {
            let node = root.at(keys)?;
            let value = node.as_str()?;
            // A slip in indentation, or an alias, can put a Secret's value in one of these.
            let is_ordinary = is_plain_name(value) && !is_alias(text, root, keys, node);
            let is_hidden = !is_ordinary && self.redaction(text).is_some_and(|it| it.hides(value));
            Some(Text::from(if is_hidden { "…" } else { value }))
        };
        let name = shown(&["metadata", "name"]).or_else(|| shown(&["metadata", "generateName"]));
        Resource {
            template: helm_template(text.source.text()),
            api_version: shown(&["apiVersion"]).unwrap_or_default(),
            kind: shown(&["kind"]).unwrap_or_default(),
            namespace: shown(&["metadata", "namespace"]).unwrap_or_default(),
            name: name.unwrap_or_default(),
            ..Resource::at(&text.file, manifest.position())
        }
    }

    /// A note that names the type of `manifest`, as it may be shown.
    pub(super) fn redacted_note(self, manifest: &Manifest, note: &str) -> String {
        let odd = odd_type_names(&manifest.root);
        match (!odd.is_empty()).then(|| self.redaction(&manifest.text)) {
            Some(Some(redaction)) => redaction.message(note.into(), &odd),
            _ => note.into(),
        }
    }

    /// Places the issues of `manifest`, whose tree is as validation left it.
    pub(super) fn findings(self, manifest: &Manifest, issues: Vec<Issue>) -> Vec<Finding> {
        let follows_paths = issues.len() <= MANY_ISSUES;
        let finding = |issue| self.finding(manifest, issue, follows_paths);
        issues.into_iter().map(finding).collect()
    }

    fn finding(self, manifest: &Manifest, issue: Issue, follows_path: bool) -> Finding {
        let Manifest { root, text, .. } = manifest;
        let span = issue.span.or(root.span);
        let path_span = if follows_path {
            issue.path_span(root)
        } else {
            span
        };
        let related = issue.related.iter();
        let related = related.filter_map(|it| self.related_place(text, it));
        let redaction = self.redaction(text);
        let written = text.source.slice(span);
        let suggestion = issue.fix.as_ref().map(|fix| {
            let shown = Some(written).filter(|_| redaction.is_none());
            Suggestion {
                hint: fix.hint(shown.filter(|written| written.len() <= QUOTABLE_BYTES)),
                replacement: fix
                    .replacement(written)
                    .filter(|_| issue.span != Span::NONE),
            }
        });
        let finding = Finding {
            path_position: text.source.position(path_span.or(root.span)),
            related: related.collect(),
            suggestion,
            ..Finding::at(self.place(text, span), issue)
        };
        match redaction {
            Some(redaction) => redaction.finding(finding, span, &odd_type_names(root)),
            None => finding,
        }
    }

    fn related_place(self, own: &DocumentText, related: &Related) -> Option<RelatedPlace> {
        let neighbour = match (&related.object, related.member) {
            (Some(key), _) => Some(self.neighbours.find(key)?.text.clone()?),
            (_, Some(number)) => Some((self.cluster?.load)(number)?.text),
            _ => None,
        };
        (related.span != Span::NONE).then(|| RelatedPlace {
            label: related.label,
            place: self.place(neighbour.as_deref().unwrap_or(own), related.span),
        })
    }

    fn place(self, text: &DocumentText, span: Span) -> Place {
        if let Some(original) = text.original {
            return Place::at(&text.file, original);
        }
        let is_shown = self.redaction(text).is_none();
        Place::of_span(&text.file, &text.source, span, is_shown)
    }

    fn redaction(self, text: &DocumentText) -> Option<&Redaction> {
        let has_schema = |meta: &TypeMeta| {
            let treatment = self.settings.treatments.get(meta);
            treatment.is_some_and(|treatment| treatment.has_schema())
        };
        let work_out = || Redaction::of(&text.file, text.source.text(), has_schema);
        text.redaction.get_or_init(work_out).as_ref()
    }
}

/// Whether the value at `keys` was written somewhere else, and copied here by an alias.
fn is_alias(text: &DocumentText, root: &Node, keys: &[&str], value: &Node) -> bool {
    let parent = root.at(&keys[..keys.len() - 1]).unwrap_or(root);
    let is_starred = |node: &Node| text.source.slice(node.span).starts_with('*');
    is_starred(value) || is_starred(parent) || !parent.span.contains(value.span)
}

/// The `apiVersion` and `kind`, where they hold more than a name. Messages repeat them unquoted.
fn odd_type_names(root: &Node) -> Vec<&str> {
    let names = ["apiVersion", "kind"].into_iter();
    let names = names.filter_map(|field| root.str_at(&[field]));
    names
        .filter(|name| !name.is_empty() && !is_plain_name(name))
        .collect()
}

/// `helm template` puts `# Source: PATH` above each document.
fn helm_template(text: &str) -> Option<String> {
    const HEADER_BYTES: usize = 1024;
    let is_above_content = |line: &&str| line.starts_with('#') || line.trim().is_empty();
    let top = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let mut comments = top.lines().take_while(is_above_content);
    comments.find_map(|line| Some(line.strip_prefix("# Source: ")?.trim().to_owned()))
}

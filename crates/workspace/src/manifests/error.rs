//! Why an input could not be checked at all.

use std::io;

use kubemodel_check::Resource;

/// Why an input could not be checked at all. What is wrong with one file is a [`Resource`].
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum InputError {
    #[error(transparent)]
    Walk(#[from] kubemodel_files::Error),
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
    #[error("cannot keep the input in a temporary file: {0}")]
    Spool(io::Error),
    #[error("cannot write the report: {0}")]
    Report(io::Error),
    #[error("name a file, a folder or `-`, or set `paths` under [validate] in kubemodel.toml")]
    NoPaths,
}

impl InputError {
    /// A document or file that could not be read, where the work cannot go on without it.
    pub(crate) fn unreadable(resource: &Resource) -> Self {
        let finding = resource.findings.first();
        let position = finding.map_or(resource.position, |finding| finding.place.start);
        Self::Unreadable {
            place: format!(
                "{}:{}:{}",
                resource.file.name, position.line, position.column
            ),
            cause: finding.map(ToString::to_string).unwrap_or_default(),
        }
    }
}

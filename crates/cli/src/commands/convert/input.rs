//! The manifests to convert, each with its comments.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use kubemodel_codegen::__convert::{Comments, Manifest};
use kubemodel_document::{Chunk, Document, Node, Position, ReadError, Splitter};
use kubemodel_files::{Found, Kustomizations, Walk, skip};

use crate::output;

/// A document and its comments; no document if it holds nothing else.
type Parsed = Result<(Option<Document>, Comments), ReadError>;

/// The objects under `paths`, and the errors of what cannot be read. In a folder, what `validate`
/// would skip is skipped, with a note.
pub(super) fn read(paths: &[PathBuf]) -> Result<(Vec<Manifest>, Vec<String>)> {
    let (mut files, mut kustomizations) = (Vec::new(), Kustomizations::default());
    for file in Walk::new(paths).files()? {
        let is_named = paths.contains(&file.path);
        match skip::by_path(&file.path).filter(|_| !is_named) {
            Some(reason) => note_skipped(&file, reason),
            None => {
                let parsed = parse(&file)?;
                for root in roots(&parsed).filter(|it| skip::is_kustomization(&file.path, it)) {
                    kustomizations.add(&file.path, root);
                }
                files.push((file, is_named, parsed));
            }
        }
    }
    let (mut manifests, mut errors) = (Vec::new(), Vec::new());
    for (file, is_named, parsed) in files {
        if let Some(reason) = kustomizations.skip_reason(&file.path).filter(|_| !is_named) {
            note_skipped(&file, reason);
            continue;
        }
        let name = if file.is_stdin() {
            "stdin".to_owned()
        } else {
            file.path.display().to_string()
        };
        let has_manifests =
            roots(&parsed).any(|it| it.get("apiVersion").and(it.get("kind")).is_some());
        let (first, mut loose) = (manifests.len(), Comments::default());
        for document in parsed {
            let reason = match &document {
                Ok((Some(it), _)) => skip::by_content(&file.path, &it.root, has_manifests),
                Ok((None, _)) => None,
                Err(error) => skip::by_error(&file, error, has_manifests),
            };
            match (document, reason.filter(|_| !is_named)) {
                (_, Some(reason)) => note_skipped(&file, reason),
                (Err(error), _) => {
                    let Position { line, column } = error.position();
                    errors.push(format!("{name}:{line}:{column}: {}", error.message()));
                }
                (Ok((document, mut comments)), _) => {
                    comments.prepend(std::mem::take(&mut loose));
                    loose = split(&name, document, comments, &mut manifests);
                }
            }
        }
        if let Some(last) = manifests[first..].last_mut() {
            last.comments.append(loose);
        }
    }
    Ok((manifests, errors))
}

fn parse(file: &Found) -> Result<Vec<Parsed>> {
    let name = file.path.display();
    if let Some(cause) = &file.unreadable {
        bail!("{name}: {cause}");
    }
    let input: Box<dyn Read> = match file.is_stdin() {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&file.path).with_context(|| format!("cannot read {name}"))?),
    };
    let with_comments = |chunk: Chunk| {
        let text = chunk.text().to_owned();
        let document = chunk.parse()?;
        let comments = match &document {
            Some(document) => Comments::of(document.text(), &document.root),
            None => Comments::of(&text, &Node::default()),
        };
        Ok((document, comments))
    };
    Ok(Splitter::new(input)
        .map(|chunk| chunk.and_then(with_comments))
        .collect())
}

fn roots(parsed: &[Parsed]) -> impl Iterator<Item = &Node> {
    parsed
        .iter()
        .flatten()
        .filter_map(|(document, _)| Some(&document.as_ref()?.root))
}

/// Adds the objects of a document. Returns the comments that are left, if it has none.
fn split(
    file: &str,
    document: Option<Document>,
    mut comments: Comments,
    manifests: &mut Vec<Manifest>,
) -> Comments {
    let mut objects = document
        .map_or_else(Vec::new, Document::into_objects)
        .into_iter();
    while let Some(document) = objects.next() {
        let end = if objects.len() == 0 {
            usize::MAX
        } else {
            document.root.span.range().end
        };
        let (file, comments) = (file.to_owned(), comments.split_before(end));
        manifests.push(Manifest {
            file,
            document,
            comments,
        });
    }
    comments
}

fn note_skipped(file: &Found, reason: &str) {
    output::note(&format!("skipped {}: {reason}", file.path.display()));
}

pub(super) fn warning_about_secret(Manifest { file, document, .. }: &Manifest) -> Option<String> {
    let root = &document.root;
    let has_values = |key| root.get(key).is_some_and(|it| !it.entries().is_empty());
    let is_secret = root.str_at(&["kind"]) == Some("Secret")
        && (has_values("data") || has_values("stringData"));
    let line = is_secret.then(|| document.position(root.span).line)?;
    Some(format!(
        "{file}:{line}: the code holds the values of this Secret; keep it out of version control"
    ))
}

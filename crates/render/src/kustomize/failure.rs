//! From what kustomize says when it fails to the place that it is about.

use kubemodel_document::WarningCause;
use kubemodel_validate::Rule;

use super::patches::operations;
use super::{Content, Edit, PART_PREFIX, Plan, culprit, part_in};
use crate::field::{Field, Origin};
use crate::{Location, Mistake, Secrets};

const MOST_MESSAGE_BYTES: usize = 600;

pub(super) fn explain(plan: &Plan, said: &str) -> Mistake {
    if let Some(mistake) = unreadable_file(plan, said) {
        return mistake;
    }
    // Each level of the build puts its own words in front.
    let levels = said
        .rsplit_once("recursed accumulation of path '")
        .map_or(said, |(_, last)| last);
    let cause = levels
        .split_once("': ")
        .filter(|_| levels.len() < said.len())
        .map_or(said, |(_, cause)| cause);
    let named = said
        .rfind(PART_PREFIX)
        .and_then(|at| plan.parts.get(part_in(&said[at..])?));
    let part = named.unwrap_or(&plan.parts[0]);
    let in_part = || match &part.content {
        Content::Kustomization {
            written: Some(written),
            ..
        } if !cause.contains("merging") => {
            mistyped(written, cause).unwrap_or_else(|| written.location().inexact())
        }
        _ => part.reference.location(),
    };
    let location = culprit::find(plan, cause).unwrap_or_else(in_part);
    // kustomize tries a file as a folder too, and says why that failed.
    let cause = cause.trim_start_matches("accumulating resources: accumulation err='");
    let cause = cause
        .split("': must build at directory")
        .next()
        .unwrap_or(cause);
    let message = with_real_names(plan, &secrets_of(plan).hide(cause));
    let message = &message[..message.floor_char_boundary(MOST_MESSAGE_BYTES)];
    Mistake::error(
        Rule::BUILD_FAILED,
        location,
        format!("kustomize fails: {}", message.replace('\n', " ")),
    )
}

/// Our own reader says better than kustomize where a file is broken, and hides a Secret's text.
fn unreadable_file(plan: &Plan, said: &str) -> Option<Mistake> {
    let is_about_yaml = said.to_lowercase().contains("yaml:") || said.contains("unable to parse");
    plan.parts
        .iter()
        .enumerate()
        .filter(|_| is_about_yaml)
        .find_map(|(number, part)| {
            let inline = part.reference.get("patch");
            let (Content::Resources(path) | Content::File(path)) = &part.content else {
                return broken_inline_patch(&part.content).or_else(|| broken_text(&inline));
            };
            let is_named = said
                .match_indices(PART_PREFIX)
                .any(|(at, _)| part_in(&said[at..]) == Some(number));
            let is_patch = part.reference.key() == "path";
            match plan.files.documents(path) {
                _ if !is_named && !is_patch => None,
                Err(mistake) => Some(*mistake),
                Ok(documents) => documents
                    .iter()
                    .filter(|_| said.contains("already defined"))
                    .find_map(repeated_key),
            }
        })
}

fn broken_inline_patch(content: &Content) -> Option<Mistake> {
    let Content::Kustomization {
        written: Some(written),
        ..
    } = content
    else {
        return None;
    };
    written
        .get("patches")
        .items()
        .iter()
        .find_map(|item| broken_text(&item.get("patch")))
}

fn broken_text(patch: &Field) -> Option<Mistake> {
    let error = patch.embedded(patch.str()).err()?;
    let (source, span) = error.place()?;
    Some(Mistake::error(
        Rule::SYNTAX,
        patch.location().of_embedded(source, span),
        error.message(),
    ))
}

fn repeated_key(object: &Field) -> Option<Mistake> {
    let (Origin::File(file), document) = (object.origin(), object.document()) else {
        return None;
    };
    let repeat = document
        .warnings
        .iter()
        .find(|it| matches!(it.cause, WarningCause::DuplicateKey { .. }))?;
    let location = Location::new(file, &document.source, repeat.span);
    Some(Mistake::error(
        Rule::BUILD_FAILED,
        location,
        "kustomize refuses a key that is set twice",
    ))
}

/// The field in `unknown field "x"`, or in `… into Go struct field Image.images.newTag of type string`.
fn mistyped(written: &Field, cause: &str) -> Option<Location> {
    if let Some((_, rest)) = cause.split_once("unknown field ") {
        let key = rest.split(['"', '\\']).find(|it| !it.is_empty());
        let found = written.find_all(|path, _| path.last().and_then(|it| it.name()) == key);
        return Some(found.first()?.locate(&crate::Mark::Key));
    }
    let (name, wanted) = cause
        .split_once("Go struct field ")?
        .1
        .split_once(" of type ")?;
    let key = name.rsplit('.').next();
    let found = written.find_all(|path, node| {
        let is_named = path.iter().rev().take(2).any(|step| step.name() == key);
        is_named
            && node.as_map().is_none()
            && node.as_list().is_none()
            && node.as_str().is_some() != wanted.starts_with("string")
    });
    Some(found.first()?.location())
}

fn secrets_of(plan: &Plan) -> Secrets {
    let mut secrets = Secrets::default();
    let mut objects: Vec<_> = (0..plan.parts.len())
        .flat_map(|part| plan.objects_in(part))
        .collect();
    for (_, edit) in &plan.edits {
        match edit {
            Edit::Generator(it) if it.is_secret => it.add_secrets(&mut secrets, &plan.files),
            Edit::Patch(patch) => {
                objects.extend(patch.bodies.iter().cloned());
                let operations = patch.bodies.iter().flat_map(operations);
                let of_data = operations.filter(|it| {
                    it.pointer
                        .first()
                        .is_some_and(|it| it == "data" || it == "stringData")
                });
                of_data.for_each(|it| secrets.add(&it.written.get("value").value().to_string()));
            }
            _ => {}
        }
    }
    objects
        .iter()
        .for_each(|object| secrets.add_object(&object.value()));
    secrets
}

fn with_real_names(plan: &Plan, text: &str) -> String {
    let text = text.replace(&format!("../{PART_PREFIX}"), PART_PREFIX);
    let mut pieces = text.split(PART_PREFIX);
    let mut named = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let part = piece[..piece.len() - rest.len()]
            .parse()
            .ok()
            .and_then(|number: usize| plan.parts.get(number));
        named += &match part.map(|part| (&part.content, part.reference.str())) {
            Some((Content::Resources(path) | Content::File(path), _)) => plan.files.name(path),
            Some((Content::Kustomization { .. }, name)) if !name.is_empty() => name.to_owned(),
            _ => ".".to_owned(),
        };
        named += rest;
    }
    named
}

//! `postBuild`: the variables of a Kustomization, and putting them into its objects.
//!
//! Matches `SubstituteVariables` in Flux's `pkg/kustomize`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kubemodel_document::{Document, Node, parse_all};
use kubemodel_formats::{base64, names};
use kubemodel_validate::{Fix, Rule};

use super::envsubst::{self, Variable};
use crate::builder::Builder;
use crate::field::{Field, Origin, scalar_text};
use crate::kustomize::take_origin;
use crate::mistake::Outcome;
use crate::{Location, Mark, Mistake, Object};

const SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// One value of a ConfigMap, a Secret or `substitute`.
pub(super) struct Entry {
    /// `None` if it is encrypted.
    pub text: Option<String>,
    pub written: Field,
}

pub(crate) struct Variables {
    entries: BTreeMap<String, Entry>,
    /// Whether a source is absent, which may set any variable.
    is_open: bool,
}

impl Builder<'_> {
    /// The entries of the ConfigMap or Secret that `reference` names, unless it is absent.
    pub(super) fn data_of(
        &mut self,
        owner: &Field,
        reference: &Field,
    ) -> Outcome<Option<BTreeMap<String, Entry>>> {
        let (kind, name) = (reference.str_at("kind"), reference.str_at("name"));
        let Some(object) = self.deployed.find_data(
            self.cluster,
            kind,
            owner.str_at("metadata.namespace"),
            name,
        )?
        else {
            return Ok(None);
        };
        let mut entries = BTreeMap::new();
        for list in ["data", "stringData"] {
            for written in object.get(list).entries() {
                let text = scalar_text(&written.value()).unwrap_or_default();
                let decoded = || {
                    base64::decode(&text)
                        .ok()
                        .map(|it| String::from_utf8_lossy(&it).into_owned())
                };
                let text = if kind == "Secret" && list == "data" {
                    decoded()
                } else {
                    Some(text.clone())
                };
                // A generator may have read a whole encrypted file.
                let text = text.filter(|text| !text.contains("ENC["));
                text.iter()
                    .filter(|_| kind == "Secret")
                    .for_each(|text| self.record.secrets.add(text));
                entries.insert(written.key().to_owned(), Entry { text, written });
            }
        }
        Ok(Some(entries))
    }

    /// `None` if Flux substitutes nothing.
    pub(super) fn variables(&mut self, object: &Field) -> Outcome<Option<Arc<Variables>>> {
        let (post_build, mut entries, mut is_open) =
            (object.at("spec.postBuild"), BTreeMap::new(), false);
        for reference in post_build.get("substituteFrom").items() {
            let data = self.data_of(object, &reference)?;
            is_open |= data.is_none();
            entries.extend(data.unwrap_or_default());
        }
        for written in post_build.get("substitute").entries() {
            let text = scalar_text(&written.value())
                .filter(|text| self.is_literal || !text.contains("${"));
            entries.insert(written.key().to_owned(), Entry { text, written });
        }
        if let Some(entry) = entries
            .values()
            .find(|it| names::c_identifier(it.written.key()).is_err())
        {
            let message = "is no name for a variable: use letters, digits and '_'";
            return Err(Mistake::error(
                Rule::BUILD_FAILED,
                entry.written.locate(&Mark::Key),
                message,
            )
            .into());
        }
        let is_always = post_build.str_at("substituteStrategy") == "Always";
        Ok((is_open || is_always || !entries.is_empty())
            .then(|| Arc::new(Variables { entries, is_open })))
    }
}

/// The text of an object with its variables in.
struct Substituted {
    document: Result<Document, Box<Mistake>>,
    /// The variables that nothing sets, and that have no default.
    unset: BTreeSet<String>,
    is_complete: bool,
}

pub(super) fn substitute(built: Field, variables: Option<&Arc<Variables>>) -> Object {
    let is_off = ["metadata.labels", "metadata.annotations"]
        .iter()
        .any(|it| built.at(it).get(SWITCH).str() == "disabled");
    let Some(variables) = variables.filter(|_| !is_off && built.document().text().contains('$'))
    else {
        return Object {
            is_literal: true,
            ..built.into()
        };
    };
    let Substituted {
        document,
        unset,
        is_complete,
    } = variables.put_into(&built, variables.is_open);
    let mut mistakes: Vec<_> = unset
        .iter()
        .filter_map(|name| variables.warn_of_unset(&built, name))
        .collect();
    let is_literal = is_complete && document.is_ok();
    // The rest of the object can still be judged, without the variables that broke it.
    let document = document.or_else(|mistake| {
        mistakes.push(*mistake);
        variables.put_into(&built, true).document
    });
    let field = document.map_or(built.clone(), |mut document| {
        take_origin(&mut document.root);
        Field::new(document, Origin::Substituted(built, Arc::clone(variables)))
    });
    Object {
        mistakes,
        is_literal,
        ..field.into()
    }
}

impl Variables {
    /// An expression stays as it is if its variable is encrypted, or unknown and `is_open`.
    fn put_into(&self, built: &Field, is_open: bool) -> Substituted {
        let (mut unset, mut is_complete) = (BTreeSet::new(), true);
        let text =
            envsubst::substitute(built.document().text(), &mut |name, has_default| match self
                .entries
                .get(name)
            {
                Some(Entry {
                    text: Some(text), ..
                }) => Variable::Set(text.replace('\n', "")),
                None if !is_open => {
                    unset.extend((!has_default).then(|| name.to_owned()));
                    Variable::Set(String::new())
                }
                _ => {
                    is_complete = false;
                    Variable::Unknown
                }
            });
        let malformed = |expression: String| {
            let location = uses(built, &expression)
                .pop()
                .unwrap_or_else(|| built.location());
            let mistake = Mistake::error(
                Rule::BUILD_FAILED,
                location,
                "Flux cannot read this variable",
            );
            Box::new(mistake.advising("write `$${` for a literal `${`"))
        };
        let unreadable = |line, cause: &str| {
            let message = format!("the object is no YAML once its variables are in: {cause}");
            Box::new(Mistake::error(
                Rule::BUILD_FAILED,
                last_use(built, line),
                message,
            ))
        };
        let document = text.map_err(malformed).and_then(|text| {
            let documents =
                parse_all(&text).map_err(|it| unreadable(it.position().line, it.message()))?;
            documents
                .into_iter()
                .next()
                .ok_or_else(|| unreadable(1, "it is empty"))
        });
        Substituted {
            document,
            unset,
            is_complete,
        }
    }

    fn warn_of_unset(&self, built: &Field, name: &str) -> Option<Mistake> {
        let location = uses(built, &format!("${{{name}")).into_iter().next()?;
        let message = format!("nothing sets the variable {name}, so Flux leaves it empty or fails");
        let meant =
            Fix::nearest(name, self.entries.keys().map(String::as_str)).map(|it| it.hint(None));
        let advice = meant.unwrap_or_else(|| {
            format!("set it in `postBuild`, or write `$${{{name}}}` to keep the text")
        });
        Some(Mistake::warning(Rule::UNSET_VARIABLE, location, message).advising(&advice))
    }
}

/// Where the strings and keys of `built` that hold `text` were written.
fn uses(built: &Field, text: &str) -> Vec<Location> {
    let holds = |written: &str| {
        written.match_indices(text).any(|(at, _)| {
            !written[..at].ends_with('$')
                && (text.ends_with('{')
                    || !written[at + text.len()..]
                        .starts_with(|it: char| it.is_alphanumeric() || it == '_'))
        })
    };
    let found = built.find_all(|path, node: &Node| {
        node.as_str().is_some_and(holds) || path.last().and_then(|it| it.name()).is_some_and(holds)
    });
    let mark = |field: &Field| {
        if holds(field.str()) {
            Mark::Value
        } else {
            Mark::Key
        }
    };
    found
        .iter()
        .map(|field| field.locate(&mark(field)).narrowed_to(text))
        .collect()
}

/// The last use of a variable at or above `line` of the built text.
fn last_use(built: &Field, line: usize) -> Location {
    let line_of = |node: &Node| built.document().position(node.span).line;
    let line = line + line_of(&built.value()) - 1;
    let found = built.find_all(|_, node| {
        node.as_str().is_some_and(|it| it.contains("${")) && line_of(node) <= line
    });
    found.last().unwrap_or(built).location()
}

/// A value is marked where the variable is used, with the variable's own place beside it.
pub(crate) fn locate(
    before: &Field,
    variables: &Variables,
    after: &Field,
    mark: &Mark,
) -> Location {
    let mut fields = (0..=after.path.0.len())
        .rev()
        .map(|length| before.with_path(kubemodel_document::Path(after.path.0[..length].to_vec())));
    let field = fields
        .find(|field| field.node().is_some())
        .unwrap_or_else(|| before.clone());
    let names = field.str().split("${").skip(1);
    let mut names = names.filter_map(|rest| {
        rest.split(|it: char| !it.is_alphanumeric() && it != '_')
            .next()
    });
    match names.find_map(|name| variables.entries.get(name)) {
        Some(Entry { written, .. }) if *mark != Mark::Key || field.path != after.path => {
            let definition = written
                .location()
                .secret_if(written.root().is_a("", "Secret"));
            field.location().see("the variable is set here", definition)
        }
        _ => field.locate(mark),
    }
}

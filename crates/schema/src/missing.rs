//! Why no schema serves an object, in words that say what to do.

use crate::{KubernetesVersion, split_api_version};

/// Why a [`Registry`](crate::Registry) has no kind for an `apiVersion` and a `kind`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum Missing {
    /// No source knows the kind in that group.
    #[error("no schema is known for {api_version} {kind}")]
    Unknown {
        api_version: String,
        kind: String,
        /// The `apiVersion` and `kind` of a known kind that may have been meant.
        nearest: Option<(String, String)>,
        when_ignored: WhenIgnored,
    },
    /// The kind is known, but not in that version.
    #[error("{kind} is not served as {api_version}")]
    Unserved {
        api_version: String,
        kind: String,
        /// The values of `apiVersion` that are served, the best first.
        served: Vec<String>,
        /// Advice on another source that serves this version.
        elsewhere: Option<String>,
    },
    /// A later release of Kubernetes brings it.
    #[error("{api_version} {kind} needs Kubernetes {since} or later, not {chosen}")]
    NotYet {
        api_version: String,
        kind: String,
        since: KubernetesVersion,
        chosen: KubernetesVersion,
        /// The values of `apiVersion` that the chosen release serves, the best first.
        served: Vec<String>,
    },
    /// An earlier release of Kubernetes had it.
    #[error("{api_version} {kind} was removed in Kubernetes {removed}")]
    Removed {
        api_version: String,
        kind: String,
        removed: KubernetesVersion,
        /// What to do instead.
        advice: Option<String>,
    },
    /// A source lists it, but its schema could not be read when it was needed.
    #[error("cannot read the schema of {api_version} {kind}: {cause}")]
    Unreadable {
        api_version: String,
        kind: String,
        cause: String,
    },
}

/// What becomes of an object without a schema when the user asks to ignore missing schemas.
/// The stricter is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WhenIgnored {
    /// It is skipped: its kind is probably a custom resource whose CRD was not given.
    Skip,
    /// It is skipped with a warning: its kind is like a known one, but may be real all the same.
    Warn,
    /// It still fails: no server would take it.
    Fail,
}

impl Missing {
    /// What `--ignore-missing-schemas` does with it.
    pub fn when_ignored(&self) -> WhenIgnored {
        match self {
            Self::Unknown { when_ignored, .. } => *when_ignored,
            _ => WhenIgnored::Fail,
        }
    }

    /// Compares an unknown kind with `known` kinds, each an `apiVersion` and a `kind`. One that is
    /// like it becomes the suggestion, unless there is as good a suggestion already.
    pub fn compare_with(&mut self, known: &[(String, String)]) {
        let Self::Unknown {
            api_version,
            kind,
            nearest,
            when_ignored,
        } = self
        else {
            return;
        };
        if let Some(other) = same_but_for_case(api_version, kind, known) {
            (*nearest, *when_ignored) = (Some(other.clone()), WhenIgnored::Fail);
        } else if nearest.is_none()
            && let Some(other) = nearest_kind(api_version, kind, known)
        {
            *nearest = Some(other.clone());
            *when_ignored = WhenIgnored::Warn.max(*when_ignored);
        }
    }

    /// What to try, if anything suggests itself.
    pub fn hint(&self) -> Option<String> {
        match self {
            Self::Unknown {
                api_version,
                kind,
                nearest,
                ..
            } => Some(match nearest.as_ref()? {
                (other, name) if name == kind => format!("did you mean `apiVersion: {other}`?"),
                (other, name) if other == api_version => format!("did you mean `{name}`?"),
                (other, name) => format!("did you mean `{name}`, in `{other}`?"),
            }),
            Self::Unserved {
                served, elsewhere, ..
            } => match (use_one_of(served), elsewhere) {
                (Some(served), Some(elsewhere)) => Some(format!("{served}, or {elsewhere}")),
                (served, elsewhere) => served.or_else(|| elsewhere.clone()),
            },
            Self::NotYet { served, since, .. } => use_one_of(served).or_else(|| {
                Some(format!(
                    "if the cluster has it, choose Kubernetes {since} or later"
                ))
            }),
            Self::Removed { advice, .. } => advice.clone(),
            Self::Unreadable { .. } => None,
        }
    }
}

type Identity = (String, String);

fn group_of(api_version: &str) -> &str {
    split_api_version(api_version).0
}

/// A known kind whose group and name differ from these only in case.
fn same_but_for_case<'a>(
    api_version: &str,
    name: &str,
    known: &'a [Identity],
) -> Option<&'a Identity> {
    let group = group_of(api_version);
    let alike = known.iter().filter(|(other, other_name)| {
        other_name.eq_ignore_ascii_case(name)
            && group_of(other).eq_ignore_ascii_case(group)
            && (group_of(other), other_name.as_str()) != (group, name)
    });
    alike.min_by_key(|(other, _)| !other.eq_ignore_ascii_case(api_version))
}

/// A misspelt kind in the right group, or a kind under the wrong `apiVersion`. A group that looks
/// like no known one is somebody's own, and its `Service` is not a mistake for the built-in one.
fn nearest_kind<'a>(api_version: &str, name: &str, known: &'a [Identity]) -> Option<&'a Identity> {
    let group = group_of(api_version);
    let related =
        |other: &str| !group.contains('.') || other == group || nearest(group, [other]).is_some();
    let best = |within: &dyn Fn(&str) -> bool| {
        let candidates = || known.iter().filter(|(other, _)| within(group_of(other)));
        let near = nearest(name, candidates().map(|(_, name)| name.as_str()))?;
        let same_name = candidates().filter(|(_, name)| name == near);
        same_name.min_by_key(|(other, _)| other != api_version)
    };
    let is_exact = |(other, known): &&Identity| known == name && related(group_of(other));
    (known.iter().find(is_exact))
        .or_else(|| best(&|other| other == group))
        .or_else(|| best(&related))
}

pub(crate) fn use_one_of(served: &[String]) -> Option<String> {
    (!served.is_empty()).then(|| format!("use {}", served.join(" or ")))
}

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 128;
    let (word, allowed) = (word.to_lowercase(), (word.len() + 1) / 4);
    let near = candidates
        .into_iter()
        .filter(|it| word.len() <= LONGEST_WORD && it.len().abs_diff(word.len()) <= allowed);
    near.map(|it| (strsim::osa_distance(&word, &it.to_lowercase()), it))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

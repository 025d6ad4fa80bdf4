//! Why no schema serves an object, in words that say what to do.

use crate::KubernetesVersion;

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
    },
    /// The kind is known, but not in that version.
    #[error("{kind} is not served as {api_version}")]
    Unserved {
        api_version: String,
        kind: String,
        /// The values of `apiVersion` that are served, the best first.
        served: Vec<String>,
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
}

impl Missing {
    /// What to try, if anything suggests itself.
    pub fn hint(&self) -> Option<String> {
        match self {
            Self::Unknown {
                api_version,
                kind,
                nearest,
            } => Some(match nearest.as_ref()? {
                (other, name) if name == kind => format!("did you mean `apiVersion: {other}`?"),
                (other, name) if other == api_version => format!("did you mean `{name}`?"),
                (other, name) => format!("did you mean `{name}`, in `{other}`?"),
            }),
            Self::Unserved { served, .. } => use_one_of(served),
            Self::NotYet { served, since, .. } => use_one_of(served).or_else(|| {
                Some(format!(
                    "if the cluster has it, choose Kubernetes {since} or later"
                ))
            }),
            Self::Removed { advice, .. } => advice.clone(),
        }
    }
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

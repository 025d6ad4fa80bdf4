//! The flags of kube-apiserver that change its verdict, in the server's own syntax.

mod feature_gates;
mod runtime_config;

pub use feature_gates::FeatureGates;
pub use runtime_config::RuntimeConfig;

/// A value of `--feature-gates` or `--runtime-config` that a server would not start with.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct FlagError(String);

/// The keys of `a=true,b`, each with its value if it has one.
fn pairs(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let entries = text.split(',').map(str::trim).filter(|it| !it.is_empty());
    entries.map(|entry| match entry.split_once('=') {
        Some((key, value)) => (key.trim(), Some(value.trim())),
        None => (entry, None),
    })
}

/// Matches Go's `strconv.ParseBool`.
fn boolean(key: &str, value: &str) -> Result<bool, FlagError> {
    match value {
        "true" | "True" | "TRUE" | "t" | "T" | "1" => Ok(true),
        "false" | "False" | "FALSE" | "f" | "F" | "0" => Ok(false),
        _ => Err(FlagError(format!(
            "{key} must be true or false, not {value:?}"
        ))),
    }
}

fn unknown<'a>(key: &str, what: &str, known: impl IntoIterator<Item = &'a str>) -> FlagError {
    FlagError(match crate::nearest(key, known) {
        Some(meant) => format!("{key:?} is not {what}: did you mean {meant}?"),
        None => format!("{key:?} is not {what}"),
    })
}

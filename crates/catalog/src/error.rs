//! What can go wrong, in words for the user.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kubemodel_schema::SchemaError;
use ureq::http::StatusCode;

use crate::{COLLECTION, Digest};

/// A command fails rather than wait longer than this for a server that sends `Retry-After`.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// Why a package, a project or a cluster could not be read or written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("there is no package {name:?}: {}", match nearest {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`kubemodel packages` lists them".to_owned(),
    })]
    UnknownPackage {
        name: String,
        nearest: Option<String>,
    },

    #[error(
        "{0} is a second-hand package from {COLLECTION}, so its version cannot be chosen: \
         for another version, give the address or the path of its CRDs"
    )]
    SecondHandVersion(String),

    #[error("{0}")]
    Invalid(String),

    #[error("{}:{line}:{column}: {message}", file.display())]
    Mistake {
        file: PathBuf,
        line: usize,
        column: usize,
        message: String,
    },

    #[error("cannot {verb} {}: {cause}", path.display())]
    Io {
        verb: &'static str,
        path: PathBuf,
        cause: io::Error,
    },

    #[error("cannot download {address}: {cause}{}", match attempts {
        1 => String::new(),
        _ => format!(" (tried {attempts} times)"),
    })]
    Download {
        address: String,
        cause: Failure,
        attempts: u32,
    },

    #[error(
        "{address} has the wrong hash, so it was not used\n  expected {expected}\n  received \
         {received}\nIf it was changed on purpose, `kubemodel update` pins a project's sources again."
    )]
    WrongHash {
        address: String,
        expected: Digest,
        received: Digest,
    },

    #[error("{0} is not in the cache, or is damaged there, and --offline forbids a download")]
    Offline(String),

    #[error("the lock file does not pin the source {0:?}")]
    NotPinned(String),

    #[error("in {place}, `{glob}` matches no file with a CRD")]
    NoMatch { place: String, glob: String },

    #[error("cannot read the schemas of {cluster}: {cause}")]
    Cluster { cluster: String, cause: String },

    #[error(transparent)]
    Schema(#[from] SchemaError),
}

/// Why one attempt at a download failed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Failure {
    #[error("the server answered {0}")]
    Status(StatusCode),
    #[error("the server answered {status}, and asks for a pause of {} seconds", wait.as_secs())]
    Busy { status: StatusCode, wait: Duration },
    #[error("the mirror has no such file")]
    NotInFolder,
    #[error("timed out waiting for the server (KUBEMODEL_TIMEOUT sets the seconds to wait)")]
    TimedOut,
    #[error("the connection was cut before the end")]
    Cut,
    #[error("the connection failed: {0}")]
    Connection(String),
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            verb,
            path: path.to_owned(),
            cause,
        }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        let Self::Download { cause, .. } = self else {
            return false;
        };
        matches!(cause, Failure::NotInFolder) || matches!(cause, Failure::Status(s) if *s == 404)
    }
}

impl Failure {
    /// Whether another attempt might succeed.
    pub(crate) fn is_transient(&self) -> bool {
        match self {
            Self::Status(status) => {
                status.is_server_error() || matches!(status.as_u16(), 408 | 429)
            }
            Self::Busy { wait, .. } => *wait <= LONGEST_PAUSE,
            Self::TimedOut | Self::Cut | Self::Connection(_) => true,
            Self::NotInFolder | Self::TooLarge(_) | Self::Unusable(_) => false,
        }
    }
}

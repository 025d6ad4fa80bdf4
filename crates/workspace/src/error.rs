//! Why a project or its schemas could not be read.

use std::path::PathBuf;

use kubemodel_schema::{Missing, SchemaError, VersionError};

/// Why a project or its schemas could not be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("--cluster needs a connection, which --offline forbids")]
    ClusterOffline,

    #[error("the lock file is out of date for {}, and --locked forbids changing it", .0.join(", "))]
    Locked(Vec<String>),

    #[error("source {name:?} of {}: {cause}", project.display())]
    InProject {
        name: String,
        project: PathBuf,
        cause: Box<Self>,
    },

    #[error("{name}: no such file or folder; did you mean `{meant}`?")]
    MisspeltSource { name: String, meant: &'static str },

    #[error("{name} is not a file or folder, and {cause}")]
    UnknownSource {
        name: String,
        cause: kubemodel_catalog::Error,
    },

    #[error("several groups have a kind called {name:?}: pass --api-version with one of {}", groups.join(", "))]
    AmbiguousKind {
        name: String,
        groups: Vec<&'static str>,
    },

    #[error("what --crd names holds no CRD, and no OpenAPI document with a kind")]
    NoKindInCrds,

    #[error("--since needs files and folders of one git repository, and {0} is in none")]
    NotInGit(String),

    #[error("--new-only needs the old side: pass --old or --since")]
    NoOldSide,

    #[error(transparent)]
    Render(#[from] kubemodel_render::Error),

    #[error(transparent)]
    Catalog(#[from] kubemodel_catalog::Error),

    #[error(transparent)]
    Input(#[from] crate::manifests::InputError),

    #[error(transparent)]
    Kind(#[from] Missing),

    #[error(transparent)]
    Schema(#[from] SchemaError),

    #[error(transparent)]
    Version(#[from] VersionError),
}

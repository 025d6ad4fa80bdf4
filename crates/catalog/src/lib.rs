//! Internal to kubemodel: packages, downloads, project files and clusters.
//!
//! A [`Remote`] is what a user asks for. A [`Store`] resolves it to commits and hashes
//! ([`Resolved`]), and loads that from the cache or the network. A [`Project`] records both,
//! and an [`Editor`] changes it. [`Store::load`] reads every schema of a source; [`Store::list`] reads
//! only the names of its kinds, and each schema when it is asked for.

mod atomic;
#[cfg(feature = "cluster")]
mod cluster;
mod download;
mod embedded;
mod error;
mod index;
mod names;
mod net;
mod package;
mod project;
mod remote;
mod repository_file;
mod second_hand;
mod select;
mod toml_text;

#[cfg(feature = "cluster")]
pub use cluster::{AdmissionObjects, Cluster, ServerFlags};
pub use download::{Detail, Freshness, GitHubToken, Mirror, Progress, Settings, Store};
pub use embedded::type_names;
pub use error::{Error, Failure};
pub use index::{EarlierKind, PackagedKind};
pub use names::{Commit, Digest, GitRef, RepoName, RepoPath, Url};
pub use net::{Netrc, Proxies, hide_credentials};
pub use package::{Package, Repository, full_name};
pub use project::{
    Apply, Editor, IgnoreTable, Language, Lock, Manifest, Output, PodSecurity, Project, RuleId,
    Source, ValidateTable,
};
pub use remote::{PackageRequest, Pin, Remote, Resolved};
pub use second_hand::{COLLECTION, Tier};
pub use select::{Found, Selection};

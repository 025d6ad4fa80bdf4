//! What ships with kubemodel: the built-in kinds and the bundled families.

use kubemodel_schema::{KubernetesVersion, SchemaSet, builtin, bundled, nearest};

use super::Source;
use crate::{Error, Workspace, descriptions};

const KUBERNETES: &str = kubemodel_catalog::Source::BUILT_IN;

pub(crate) enum Bundled {
    /// The built-in kinds of this release, or else of the workspace's.
    Kubernetes(Option<KubernetesVersion>),
    Family(SchemaSet),
}

impl Bundled {
    /// What `kubernetes`, `kubernetes@X.Y` or a family's name stands for.
    pub fn named(name: &str) -> Result<Option<Self>, Error> {
        Ok(match name.split_once('@') {
            Some((KUBERNETES, release)) => Some(Self::Kubernetes(Some(release.parse()?))),
            None if name == KUBERNETES => Some(Self::Kubernetes(None)),
            _ => bundled::family(name).map(Self::Family),
        })
    }

    /// The name that `text` may be a misspelling of.
    pub fn misspelt_as(text: &str) -> Option<&'static str> {
        let name = text.split('@').next().unwrap_or_default();
        nearest(name, bundled::NAMES.into_iter().chain([KUBERNETES]))
    }
}

impl Source for Bundled {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        Ok(match self {
            Self::Kubernetes(release) => {
                let release = release.unwrap_or(workspace.version());
                builtin::described_set(release, descriptions::built_in)
            }
            Self::Family(set) => set.clone(),
        })
    }
}

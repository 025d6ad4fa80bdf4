//! The cluster in the user's kubeconfig.

use kubemodel_schema::SchemaSet;

use super::Source;
use crate::{Error, Workspace};

pub(crate) struct Cluster {
    /// The kubeconfig context, if not the current one.
    pub context: Option<String>,
    /// Whether to read its feature gates and APIs too.
    pub with_flags: bool,
}

impl Source for Cluster {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        if workspace.options.offline {
            return Err(Error::ClusterOffline);
        }
        let cluster = kubemodel_catalog::Cluster::read(self.context.as_deref(), self.with_flags)?;
        for warning in &cluster.warnings {
            workspace.observer.warning(warning);
        }
        workspace.cluster_version.get_or_init(|| cluster.version);
        workspace.cluster_flags.get_or_init(|| cluster.flags);
        Ok(cluster.schemas)
    }
}

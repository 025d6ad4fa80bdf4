//! The cluster in the user's kubeconfig.

use kubemodel_schema::SchemaSet;

use super::Source;
use crate::{Error, Workspace};

pub(crate) struct Cluster {
    /// The kubeconfig context, if not the current one.
    pub context: Option<String>,
}

impl Source for Cluster {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        if workspace.options.offline {
            return Err(Error::ClusterOffline);
        }
        let cluster = kubemodel_catalog::Cluster::read(self.context.as_deref())?;
        for warning in &cluster.warnings {
            workspace.observer.warning(warning);
        }
        workspace.cluster_version.get_or_init(|| cluster.version);
        Ok(cluster.schemas)
    }
}

//! The sources that are on this machine.

use std::path::Path;

use anyhow::{Result, bail};
use kubemodel_schema::{KubernetesVersion, SchemaSet, builtin, bundled, nearest};

use crate::descriptions;

/// The source that stands for the built-in kinds.
const KUBERNETES: &str = kubemodel_catalog::Source::BUILT_IN;

/// Reads one source: `kubernetes[@X.Y]`, a bundled family, `-`, a file or a folder.
///
/// A name wins over a file of that name, which `./NAME` still reaches.
pub fn read(source: &str, version: KubernetesVersion) -> Result<SchemaSet> {
    match source.split_once('@') {
        Some((KUBERNETES, release)) => return Ok(built_in(release.parse()?)),
        None if source == KUBERNETES => return Ok(built_in(version)),
        _ => {}
    }
    if let Some(family) = bundled::family(source) {
        return Ok(family);
    }
    let path = Path::new(source);
    if source != "-"
        && !path.exists()
        && let Some(name) = nearest(source, bundled::NAMES.into_iter().chain([KUBERNETES]))
    {
        bail!("{source}: no such file or folder; did you mean `{name}`?");
    }
    Ok(SchemaSet::read_path(path)?)
}

fn built_in(version: KubernetesVersion) -> SchemaSet {
    builtin::described_set(version, descriptions::built_in)
}

//! The volumes of a pod.
//!
//! Matches `ValidateVolumes` and `validateVolumeSource` in Kubernetes' `pkg/apis/core/validation`.

mod files;
mod local;
mod remote;

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::Warning;
use kubemodel_formats::names::{dns_label, dns_subdomain};

pub(crate) use self::local::{check_csi_driver_name, check_template_metadata};
pub(crate) use self::remote::check_shared_source;
use super::Owner;
use crate::field::{Field, Seen};
use crate::messages::{Choices, Quoted};

/// Every source. Of two in one volume, the server reports the later in this list.
const SOURCES: [&str; 30] = [
    "emptyDir",
    "hostPath",
    "gitRepo",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "secret",
    "nfs",
    "iscsi",
    "glusterfs",
    "flocker",
    "persistentVolumeClaim",
    "rbd",
    "cinder",
    "cephfs",
    "quobyte",
    "downwardAPI",
    "fc",
    "flexVolume",
    "configMap",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "storageos",
    "projected",
    "scaleIO",
    "csi",
    "ephemeral",
    "image",
];

/// The volumes that containers may use.
#[derive(Default)]
pub(super) struct Volumes<'a> {
    names: Seen<&'a str>,
    sources: BTreeMap<&'a str, &'a str>,
}

impl<'a> Volumes<'a> {
    pub fn names(&self) -> &Seen<&'a str> {
        &self.names
    }

    /// Checks that `name` is that of a volume with one of `sources`.
    pub fn check_use<'f>(&self, name: Field<'f>, sources: &[&str]) -> Field<'f> {
        let fits = self
            .sources
            .get(name.str())
            .is_none_or(|source| sources.contains(source));
        let message = format_args!("must name a volume whose source is {}", Choices(sources));
        name.declared_in(&self.names, "volume")
            .ensure(fits, message)
    }
}

pub(super) fn check_volumes<'a>(list: Field<'a>, owner: Owner<'a>) -> Volumes<'a> {
    let mut volumes = Volumes::default();
    if let Owner::StatefulSet(claims) = owner {
        add_claim_templates(claims, list, &mut volumes);
    }
    // A claim template takes the place of a volume of its name, and shifts the others' numbers.
    let claimed = volumes.names.clone();
    let own = list
        .each()
        .filter(|volume| !claimed.contains(volume.get("name").str()));
    for (index, volume) in own.enumerate() {
        let volume = volume.reported_as(list.index(claimed.len() + index));
        let name = volume
            .get("name")
            .required()
            .unique_in(&mut volumes.names)
            .format(dns_label);
        if let Some(source) = sole_source(volume) {
            volumes.sources.entry(name.str()).or_insert(source.name());
            check_source(source, volume, owner);
            files::warn_of_overlaps(volume);
        }
    }
    if let Owner::Pod(metadata) = owner {
        check_generated_claims(list, metadata.get("name").str());
    }
    volumes
}

fn add_claim_templates<'a>(claims: Field<'a>, list: Field<'a>, volumes: &mut Volumes<'a>) {
    for claim in claims.each() {
        let name = claim
            .at("metadata.name")
            .reported_as(list.index(volumes.names.len()).get("name"));
        name.when(!name.is_set())
            .missing("a claim template needs metadata.name, which names its volume");
        name.if_set().format(dns_label);
        volumes.names.insert(name.str(), name.span());
        volumes.sources.insert(name.str(), "persistentVolumeClaim");
    }
}

fn sole_source(volume: Field<'_>) -> Option<Field<'_>> {
    let rank = |source: &Field<'_>| SOURCES.iter().position(|name| *name == source.name());
    let sources = volume
        .fields()
        .map(|(_, source)| source)
        .filter(|source| rank(source).is_some());
    let first = sources.clone().min_by_key(rank)?;
    for other in sources.filter(|source| source.name() != first.name()) {
        let servers_name = match other.name() {
            "cephfs" => "cephFS",
            "downwardAPI" => "downwarAPI",
            name => name,
        };
        let message = format_args!(
            "cannot be given with `{}`: a volume has one source",
            first.name()
        );
        other
            .reported_as(volume.get(servers_name))
            .forbidden(message);
    }
    Some(first)
}

fn check_source(source: Field<'_>, volume: Field<'_>, owner: Owner<'_>) {
    match source.name() {
        "secret" => files::check_keys(source, "secretName"),
        "configMap" => files::check_keys(source, "name"),
        "downwardAPI" => files::check_downward_volume(source),
        "projected" => files::check_projected(source),
        "emptyDir" => local::check_empty_dir(source),
        "gitRepo" => local::check_git_repo(source),
        "csi" => local::check_csi(source),
        "ephemeral" => local::check_ephemeral(source),
        "image" => local::check_image(source, owner),
        "persistentVolumeClaim" => {
            source.get("claimName").required();
        }
        name @ "gcePersistentDisk" => {
            check_shared_source(name, source.reported_as(volume.get("persistentDisk")));
        }
        name => check_shared_source(name, source),
    }
    if source.name() == "iscsi" && source.has("initiatorName") {
        let name = volume.get("name");
        let fits = name.len() + source.get("targetPortal").len() < 64;
        name.ensure(fits, "and targetPortal must have at most 63 characters together, as there is an initiatorName");
    }
    warn_if_removed(source);
}

fn warn_if_removed(source: Field<'_>) {
    let release = match source.name() {
        "photonPersistentDisk" => 16,
        "scaleIO" => 22,
        "flocker" | "quobyte" | "storageos" => 25,
        "glusterfs" => 26,
        "cephfs" | "rbd" => 31,
        "gitRepo" => 33,
        _ => return,
    };
    let message =
        format_args!("is accepted, but nodes have not mounted it since Kubernetes 1.{release}");
    source
        .when(source.since(release))
        .warn(Warning::REMOVED_VOLUME_PLUGIN, message);
}

/// Each ephemeral volume of a Pod gets a claim, named after both.
fn check_generated_claims(list: Field<'_>, pod: &str) {
    let mut generated = BTreeSet::new();
    for volume in list
        .each()
        .filter(|volume| volume.has("ephemeral") && dns_subdomain(pod).is_ok())
    {
        let name = volume.get("name");
        let claim = format!("{pod}-{}", name.str());
        let message = format_args!(
            "makes the name of its claim, {}, longer than 253 characters",
            Quoted(&claim)
        );
        name.ensure(claim.len() <= 253, message);
        generated.insert(claim);
    }
    for name in list
        .each()
        .map(|volume| volume.at("persistentVolumeClaim.claimName"))
    {
        let is_generated = generated.contains(name.str());
        name.ensure(
            !is_generated,
            "is the claim that this pod makes for one of its ephemeral volumes",
        );
    }
}

//! The sources that outlive a pod, which a PersistentVolume may have too.
//!
//! Matches `validateVolumeSource` and `ValidatePersistentVolumeSpec` in Kubernetes'
//! `pkg/apis/core/validation`.

use kubemodel_formats::names::dns_label;

use crate::Reason;
use crate::builtin::pod::paths::no_backsteps;
use crate::field::Field;

const HOST_PATH_TYPES: [&str; 8] = [
    "",
    "DirectoryOrCreate",
    "Directory",
    "FileOrCreate",
    "File",
    "Socket",
    "CharDevice",
    "BlockDevice",
];

/// The rules for a source that is in the field `name`, whether of a pod's volume or a persistent one.
pub(crate) fn check_shared_source(name: &str, source: Field<'_>) {
    for field in required_fields(name) {
        source.get(field).required();
    }
    match name {
        "hostPath" => {
            source.get("path").format(no_backsteps);
            source.get("type").one_of(&HOST_PATH_TYPES);
        }
        "nfs" => {
            let path = source.get("path").if_set();
            path.ensure(
                path.str().starts_with('/'),
                "must be absolute, beginning with `/`",
            );
        }
        "awsElasticBlockStore" | "gcePersistentDisk" => {
            source.get("partition").within(0..=255);
        }
        "cinder" => check_secret_ref(source),
        "storageos" => {
            source.get("volumeName").if_set().format(dns_label);
            source.get("volumeNamespace").if_set().format(dns_label);
            check_secret_ref(source);
        }
        "azureDisk" => check_azure_disk(source),
        "fc" => check_fibre_channel(source),
        "flexVolume" => check_flex_options(source.get("options")),
        "flocker" => check_flocker(source),
        "iscsi" => check_iscsi(source),
        "quobyte" => check_quobyte(source),
        _ => {}
    }
}

fn required_fields(source: &str) -> &'static [&'static str] {
    match source {
        "awsElasticBlockStore" | "cinder" | "portworxVolume" => &["volumeID"],
        "azureDisk" => &["diskName", "diskURI"],
        "azureFile" => &["secretName", "shareName"],
        "cephfs" => &["monitors"],
        "flexVolume" => &["driver"],
        "gcePersistentDisk" => &["pdName"],
        "glusterfs" => &["endpoints", "path"],
        "hostPath" => &["path"],
        "iscsi" => &["targetPortal", "iqn"],
        "nfs" => &["server", "path"],
        "photonPersistentDisk" => &["pdID"],
        "quobyte" => &["registry", "volume"],
        "rbd" => &["monitors", "image"],
        "scaleIO" => &["gateway", "system", "volumeName"],
        "storageos" => &["volumeName"],
        "vsphereVolume" => &["volumePath"],
        _ => &[],
    }
}

fn check_secret_ref(source: Field<'_>) {
    source.get("secretRef").if_present().get("name").required();
}

fn check_azure_disk(disk: Field<'_>) {
    disk.get("cachingMode")
        .if_present()
        .one_of(&["None", "ReadOnly", "ReadWrite"]);
    let kind = disk
        .get("kind")
        .if_present()
        .one_of(&["Shared", "Dedicated", "Managed"]);
    let start = if kind.str() == "Managed" {
        "/subscriptions/"
    } else {
        "https://"
    };
    let uri = disk.get("diskURI").if_set().when(kind.passed());
    let message = format_args!(
        "must begin with `{start}` for a disk of kind `{}`",
        kind.str()
    );
    uri.unless(uri.str().starts_with(start), Reason::NotSupported, message);
}

fn check_fibre_channel(source: Field<'_>) {
    let (targets, ids) = (source.get("targetWWNs"), source.get("wwids"));
    if targets.is_set() {
        targets.ensure(!ids.is_set(), "cannot be given with wwids");
        source.get("lun").required_present().within(0..=255);
    } else {
        targets
            .when(!ids.is_set())
            .missing("is required, unless wwids is given");
    }
}

fn check_flex_options(options: Field<'_>) {
    for (key, option) in options.entries() {
        let domain = format!(".{}", key.split('/').next().unwrap_or_default()).to_lowercase();
        let is_reserved = domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io");
        option
            .as_key()
            .ensure(!is_reserved, "must not be under kubernetes.io or k8s.io");
    }
}

fn check_flocker(source: Field<'_>) {
    let (name, id) = (source.get("datasetName"), source.get("datasetUUID"));
    source
        .when(!name.is_set() && !id.is_set())
        .missing("needs `datasetName` or `datasetUUID`");
    source.ensure(
        !name.is_set() || !id.is_set(),
        "cannot have both `datasetName` and `datasetUUID`",
    );
    name.ensure(!name.str().contains('/'), "must not have a `/`");
}

fn check_iscsi(source: Field<'_>) {
    source.get("iqn").if_set().format(iscsi_name);
    source.get("lun").within(0..=255);
    let initiator = source.get("initiatorName").if_present();
    initiator
        .reported_as(source.get("initiatorname"))
        .format(iscsi_name);
    let uses_chap =
        source.get("chapAuthDiscovery").is_true() || source.get("chapAuthSession").is_true();
    source
        .get("secretRef")
        .when(uses_chap && !source.has("secretRef"))
        .missing("is required for CHAP");
}

fn iscsi_name(name: &str) -> Result<(), &'static str> {
    // Any one character may stand between the scheme and the identifier.
    let has_identifier = |scheme: &str, length: usize| {
        let mut rest = name.strip_prefix(scheme).unwrap_or_default().chars();
        let identifier = rest.next().map_or("", |_| rest.as_str());
        identifier.len() == length && identifier.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_qualified = name.starts_with("iqn")
        && name
            .match_indices("iqn.")
            .any(|(at, _)| is_dated_target(&name[at + 4..]));
    if is_qualified || has_identifier("eui", 16) || has_identifier("naa", 32) {
        return Ok(());
    }
    Err(
        "must look like `iqn.2024-01.com.example:disk`, or be `eui.` and 16 or `naa.` and 32 letters or digits",
    )
}

/// `2024-01.com.example:disk`.
fn is_dated_target(text: &str) -> bool {
    let Some((date, rest)) = text.split_at_checked(8) else {
        return false;
    };
    let (domain, target) = rest.split_once(':').unwrap_or_default();
    let shape = date
        .bytes()
        .map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.eq(*b"0000-00.")
        && !domain.is_empty()
        && domain
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "-.".contains(it))
        && !target.is_empty()
        && !target.contains(|it: char| it.is_ascii_whitespace() || ",;*&$|".contains(it))
}

fn check_quobyte(source: Field<'_>) {
    let (registry, tenant) = (source.get("registry").if_set(), source.get("tenant"));
    tenant
        .when(tenant.len() > 64)
        .missing("must be a UUID of at most 64 characters");
    registry.ensure(
        registry.str().split(',').all(is_host_and_port),
        "must be `HOST:PORT`, or several with commas between",
    );
}

fn is_host_and_port(address: &str) -> bool {
    address.rsplit_once(':').is_some_and(|(host, port)| {
        let bracketed = host
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let is_plain = |text: &str| !text.contains(['[', ']']);
        is_plain(port) && bracketed.map_or(is_plain(host) && !host.contains(':'), is_plain)
    })
}

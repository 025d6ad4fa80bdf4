//! Recognises the types of Kubernetes itself, where a schema names them or has a copy of them.

use std::collections::HashSet;
use std::sync::LazyLock;

use kubemodel_schema::{
    Kind, KubernetesVersion, Property, Scalar, Schema, SchemaRef, Type, builtin,
};

use super::BuiltIn;
use super::roots::split_id;

/// The types that CRDs inline, each with the fields that a copy of it must have. Those fields
/// distinguish it from a type of the CRD's own that happens to fit; `@word` means
/// that the key must contain that word.
///
/// Adding a row would take names away from users' code, unless it comes with a new option.
const INLINED: &[(&str, &str)] = &[
    ("meta.LabelSelector", "matchExpressions matchLabels"),
    (
        "meta.LabelSelectorRequirement",
        "key operator values @matchexpressions",
    ),
    (
        "meta.Condition",
        "lastTransitionTime message observedGeneration reason status type",
    ),
    (
        "meta.OwnerReference",
        "apiVersion blockOwnerDeletion controller kind name uid",
    ),
    (
        "meta.ObjectMeta",
        "annotations finalizers labels name namespace @metadata",
    ),
    (
        "core.PodTemplateSpec",
        "metadata spec.containers spec.restartPolicy",
    ),
    (
        "core.PodSpec",
        "containers initContainers restartPolicy volumes",
    ),
    (
        "core.Container",
        "args command image name ports volumeMounts",
    ),
    ("core.EphemeralContainer", "image name targetContainerName"),
    (
        "core.ContainerPort",
        "containerPort hostIP hostPort name protocol",
    ),
    (
        "core.EnvVar",
        "name value valueFrom.configMapKeyRef valueFrom.fieldRef",
    ),
    (
        "core.EnvVarSource",
        "configMapKeyRef fieldRef resourceFieldRef secretKeyRef",
    ),
    ("core.EnvFromSource", "configMapRef prefix secretRef"),
    ("core.SecretKeySelector", "key name optional @secret"),
    ("core.ConfigMapKeySelector", "key name optional @configmap"),
    (
        "core.ObjectReference",
        "apiVersion fieldPath kind name namespace resourceVersion uid",
    ),
    ("core.ResourceRequirements", "limits requests"),
    ("core.Probe", "exec httpGet periodSeconds tcpSocket"),
    ("core.Lifecycle", "postStart.exec preStop.exec"),
    ("core.SecurityContext", "capabilities privileged runAsUser"),
    (
        "core.PodSecurityContext",
        "fsGroup runAsUser supplementalGroups",
    ),
    ("core.Affinity", "nodeAffinity podAffinity podAntiAffinity"),
    (
        "core.NodeAffinity",
        "preferredDuringSchedulingIgnoredDuringExecution @nodeaffinity",
    ),
    (
        "core.PodAffinity",
        "preferredDuringSchedulingIgnoredDuringExecution @podaffinity",
    ),
    (
        "core.PodAntiAffinity",
        "preferredDuringSchedulingIgnoredDuringExecution @podantiaffinity",
    ),
    ("core.NodeSelector", "nodeSelectorTerms.matchFields"),
    ("core.NodeSelectorTerm", "matchExpressions matchFields"),
    (
        "core.Toleration",
        "effect key operator tolerationSeconds value",
    ),
    ("core.Taint", "effect key timeAdded value"),
    (
        "core.TopologySpreadConstraint",
        "maxSkew topologyKey whenUnsatisfiable",
    ),
    ("core.PodDNSConfig", "nameservers options searches"),
    ("core.HostAlias", "hostnames ip"),
    ("core.Volume", "configMap emptyDir hostPath name secret"),
    (
        "core.VolumeMount",
        "mountPath mountPropagation name readOnly subPath",
    ),
    ("core.EmptyDirVolumeSource", "medium sizeLimit"),
    (
        "core.ConfigMapVolumeSource",
        "defaultMode items name optional",
    ),
    (
        "core.SecretVolumeSource",
        "defaultMode items optional secretName",
    ),
    (
        "core.ProjectedVolumeSource",
        "defaultMode sources.downwardAPI",
    ),
    (
        "core.EphemeralVolumeSource",
        "volumeClaimTemplate.spec.accessModes",
    ),
    (
        "core.PersistentVolumeClaimSpec",
        "accessModes resources storageClassName volumeName",
    ),
    (
        "core.ServiceSpec",
        "clusterIP externalName ports selector sessionAffinity type",
    ),
    ("core.ServicePort", "name nodePort port protocol targetPort"),
    (
        "apps.DeploymentSpec",
        "paused progressDeadlineSeconds strategy template.spec",
    ),
    (
        "apps.DeploymentStrategy",
        "rollingUpdate.maxSurge rollingUpdate.maxUnavailable type",
    ),
    (
        "batch.JobSpec",
        "backoffLimit completions parallelism template.spec",
    ),
];

struct Candidate {
    schema: SchemaRef,
    markers: Vec<&'static str>,
}

static CANDIDATES: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let candidate = |&(name, markers): &(&str, &'static str)| {
        let id = match split_id(name) {
            ("meta", name) => format!("io.k8s.apimachinery.pkg.apis.meta.v1.{name}"),
            (area, name) => format!("io.k8s.api.{area}.v1.{name}"),
        };
        Some(Candidate {
            schema: builtin::definition(&id)?,
            markers: markers.split(' ').collect(),
        })
    };
    INLINED.iter().filter_map(candidate).collect()
});

/// The built-in type that `schema`, at the field `key`, is a copy of.
pub(super) fn by_shape_and_key(schema: &Schema, key: &str) -> Option<BuiltIn> {
    first_copied(schema, |word| key.to_ascii_lowercase().contains(word))
}

/// The same under any key. Of types with one shape, the descriptions choose, or else the first wins.
pub(super) fn by_shape(schema: &Schema) -> Option<BuiltIn> {
    let first = first_copied(schema, |_| true)?;
    let fields = schema.properties.iter().map(Property::description);
    let texts: String = fields
        .chain([schema.description.as_deref()])
        .flatten()
        .collect();
    let words = texts.to_ascii_lowercase().replace([' ', '-'], "");
    Some(first_copied(schema, |word| words.contains(word)).unwrap_or(first))
}

fn first_copied(schema: &Schema, has_word: impl Fn(&str) -> bool) -> Option<BuiltIn> {
    let has_marker = |marker: &&str| match marker.strip_prefix('@') {
        Some(word) => has_word(word),
        None => marker.split('.').try_fold(schema, field).is_some(),
    };
    CANDIDATES
        .iter()
        .filter(|candidate| candidate.markers.iter().all(has_marker))
        .filter(|candidate| requires_as_much(schema, &candidate.schema))
        .find_map(|candidate| fit(schema, &candidate.schema))
}

/// Whether `declared` lets no field be absent, at any depth, that `built_in` would invent.
fn requires_as_much(declared: &Schema, built_in: &Schema) -> bool {
    if let (Some(declared), Some(built_in)) = (&declared.items, &built_in.items) {
        return requires_as_much(declared, built_in);
    }
    let is_filled = |name| {
        declared
            .property(name)
            .is_some_and(|p| p.schema.default.is_some())
    };
    let is_certain = |name| declared.requires(name) || is_filled(name);
    let holds_below = |theirs: &Property| {
        let ours = built_in.property(&theirs.name);
        ours.is_none_or(|ours| requires_as_much(&theirs.schema, &ours.schema))
    };
    declared.properties.is_empty()
        || built_in.required.iter().all(|name| is_certain(name))
            && declared.properties.iter().all(holds_below)
}

fn field<'a>(schema: &'a Schema, key: &str) -> Option<&'a Schema> {
    Some(
        &schema
            .items
            .as_deref()
            .unwrap_or(schema)
            .property(key)?
            .schema,
    )
}

/// The built-in type that `schema` refers to, if its API is stable and it holds all that is declared.
pub(super) fn by_id(schema: &Schema) -> Option<BuiltIn> {
    let id = schema.definition.as_deref()?;
    let version = split_id(split_id(id).0).1;
    let is_stable = version
        .strip_prefix('v')
        .is_some_and(|n| n.parse::<u8>().is_ok());
    if !id.starts_with("io.k8s.")
        || !is_stable
        || schema.properties.is_empty()
        || is_list(id, schema)
        || builtin::is_removed(id)
    {
        return None;
    }
    let found = fit(schema, &*builtin::definition(id)?)?;
    let since = found.since.max(builtin::definition_versions(id)?.since);
    Some(BuiltIn { since, ..found })
}

fn is_list(id: &str, schema: &Schema) -> bool {
    id.ends_with("List") && schema.property("items").is_some()
}

/// The built-in type of a whole kind.
pub(super) fn kind(kind: &Kind) -> Option<BuiltIn> {
    let versions = builtin::kind(&kind.api_version(), &kind.name)?.versions;
    let found = by_id(&kind.schema).filter(|_| versions.removed.is_none())?;
    Some(BuiltIn {
        since: found.since.max(versions.since),
        ..found
    })
}

pub(super) fn is_int_or_string(schema: &Schema) -> bool {
    schema.ty == Type::IntOrString || schema.scalar() == Some(Scalar::IntOrString)
}

/// CRDs mark a quantity only by its pattern, whose binary suffixes appear in no other.
pub(super) fn is_quantity(schema: &Schema) -> bool {
    let pattern = schema.constraints.as_ref().and_then(|c| c.pattern.as_ref());
    schema.ty == Type::IntOrString && pattern.is_some_and(|p| p.source().contains("[KMGTPE]i"))
}

fn fit(declared: &Schema, built_in: &Schema) -> Option<BuiltIn> {
    let mut fit = Fit::default();
    let id = built_in
        .definition
        .clone()
        .filter(|_| fit.holds(declared, built_in))?;
    Some(BuiltIn {
        id,
        since: fit.since,
    })
}

#[derive(Default)]
struct Fit {
    since: Option<KubernetesVersion>,
    compared: HashSet<(*const Schema, *const Schema)>,
}

impl Fit {
    /// Whether `built_in` has room for every field and value that `declared` describes.
    fn holds(&mut self, declared: &Schema, built_in: &Schema) -> bool {
        if built_in.ty == Type::Any || declared.ty == Type::Any && declared.properties.is_empty() {
            return true;
        }
        match built_in.ty {
            Type::IntOrString => matches!(
                declared.ty,
                Type::IntOrString | Type::Integer | Type::String
            ),
            ty if ty != declared.ty => false,
            Type::Integer => {
                built_in.format.as_deref() != Some("int32")
                    || declared.format.as_deref() != Some("int64")
            }
            Type::Array => self.both(declared.items.as_deref(), built_in.items.as_deref()),
            Type::Object => self.holds_fields(declared, built_in),
            _ => built_in.scalar().is_none() || declared.format.as_deref() == Some("date-time"),
        }
    }

    fn both(&mut self, declared: Option<&Schema>, built_in: Option<&Schema>) -> bool {
        declared.is_none_or(|declared| built_in.is_some_and(|ours| self.holds(declared, ours)))
    }

    fn holds_fields(&mut self, declared: &Schema, built_in: &Schema) -> bool {
        if !self.compared.insert((declared, built_in)) {
            return true;
        }
        let is_extended = declared.preserve_unknown_fields && !declared.properties.is_empty();
        if is_extended || !self.both(declared.values(), built_in.values()) {
            return false;
        }
        declared
            .properties
            .iter()
            .all(|theirs| match built_in.property(&theirs.name) {
                // The table's own schemas list the fields of every release.
                Some(ours) if theirs.versions == ours.versions => {
                    self.holds(&theirs.schema, &ours.schema)
                }
                Some(ours) => {
                    self.since = self.since.max(ours.versions.since);
                    ours.versions.removed.is_none() && self.holds(&theirs.schema, &ours.schema)
                }
                None => self.both(Some(&theirs.schema), built_in.values()),
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_that_the_newest_release_lacks_is_not_reused() {
        let core = |name| builtin::definition(&format!("io.k8s.api.core.v1.{name}")).unwrap();
        assert!(by_id(&core("Toleration")).is_some());
        assert!(by_id(&core("WorkloadReference")).is_none());
    }

    #[test]
    fn every_listed_type_is_recognised_as_itself() {
        assert_eq!(CANDIDATES.len(), INLINED.len());
        for Candidate { schema, markers } in CANDIDATES.iter() {
            let key = markers.iter().find_map(|marker| marker.strip_prefix('@'));
            let found = by_shape_and_key(schema, key.unwrap_or("field"));
            assert_eq!(found.map(|found| found.id), schema.definition);
        }
    }
}

//! From `deploy.spec.replicas` to a kind and one of its fields.

use std::cmp::Reverse;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use kubemodel_catalog::Package;
use kubemodel_schema::{
    Kind, KubernetesVersion, Property, Registry, Schema, SchemaRef, builtin, nearest,
};

/// What to explain.
pub struct Topic {
    pub kind: Arc<Kind>,
    /// The other values of `apiVersion` that the name could have meant.
    pub others: Vec<String>,
    pub path: String,
    /// The field and the struct that holds it, unless the topic is the kind itself.
    pub field: Option<(SchemaRef, Property)>,
}

pub fn find(registry: &Registry, path: &str, api_version: Option<&str>) -> Result<Topic> {
    let mut steps = path
        .split('.')
        .map(|step| step.split('[').next().unwrap_or(step));
    let (kind, others) = find_kind(registry, steps.next().unwrap_or_default(), api_version)?;
    let mut schema = with_metadata(&kind.schema);
    let mut topic = Topic {
        path: kind.name.to_string(),
        kind,
        others,
        field: None,
    };
    for step in steps.filter(|step| !["", "*"].contains(step)) {
        let holder = innermost(&schema);
        let field = find_field(&holder, step, &topic.path, registry.version())?;
        topic.path = format!("{}.{}", topic.path, field.name);
        schema = field.schema.clone();
        topic.field = Some((holder, field));
    }
    Ok(topic)
}

/// What a list or a map holds, however deep; any other schema is its own.
pub fn innermost(schema: &SchemaRef) -> SchemaRef {
    let mut chain = vec![schema.clone()];
    loop {
        let last = chain[chain.len() - 1].clone();
        let mut inner = None;
        if last.properties.is_empty() {
            last.map_children(|child| inner.insert(child.clone()).clone());
        }
        match inner.filter(|inner| !chain.iter().any(|outer| std::ptr::eq(&**outer, &**inner))) {
            Some(inner) => chain.push(inner),
            None => return last,
        }
    }
}

/// A CRD does not spell out the metadata that every object has.
fn with_metadata(root: &Schema) -> SchemaRef {
    let mut root = root.clone();
    let standard = builtin::definition("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta");
    let bare = root
        .properties
        .iter_mut()
        .find(|it| it.name == "metadata" && it.schema.properties.is_empty());
    if let Some((field, standard)) = bare.zip(standard) {
        field.schema = standard;
    }
    root.into()
}

fn find_kind(
    registry: &Registry,
    name: &str,
    api_version: Option<&str>,
) -> Result<(Arc<Kind>, Vec<String>)> {
    let all = registry.kinds();
    let is_called = |kind: &&Arc<Kind>| {
        let mut names = [&kind.name, &kind.plural]
            .into_iter()
            .chain(&kind.short_names);
        names.any(|known| known.eq_ignore_ascii_case(name))
    };
    let mut named: Vec<_> = all.iter().filter(is_called).collect();
    let Some(&first) = named.first() else {
        let packages = Package::with_kind_called(name).join("` or `--package ");
        if !packages.is_empty() {
            bail!(
                "no kind is called {name:?} here, but a package has it: pass `--package {packages}`"
            );
        }
        match nearest(name, all.iter().map(|kind| kind.name.as_str())) {
            Some(near) => bail!("no kind is called {name:?}: did you mean `{near}`?"),
            None => bail!("no kind is called {name:?}: give its CRD with --crd"),
        }
    };
    named.sort_by_key(|kind| {
        (
            kind.provenance != first.provenance,
            !kind.group.is_empty(),
            Reverse(kind.maturity()),
        )
    });
    let mut api_versions: Vec<_> = named.iter().map(|kind| kind.api_version()).collect();
    let wanted = |kind: &&Arc<Kind>| {
        api_version.is_none_or(|it| kind.api_version() == it || kind.group == it)
    };
    let index = named.iter().position(wanted).ok_or_else(|| {
        let asked = api_version.unwrap_or_default();
        anyhow!(
            "{} is not served as {asked}: use {}",
            first.name,
            api_versions.join(" or ")
        )
    })?;
    api_versions.remove(index);
    Ok((named[index].clone(), api_versions))
}

fn find_field(
    holder: &Schema,
    name: &str,
    path: &str,
    version: KubernetesVersion,
) -> Result<Property> {
    let Some(field) = holder.property(name) else {
        match nearest(
            name,
            holder.properties.iter().map(|field| field.name.as_str()),
        ) {
            Some(near) => bail!("{path} has no field {name:?}: did you mean `{near}`?"),
            None => bail!("{path} has no field {name:?}"),
        }
    };
    match (field.versions.since, field.versions.removed) {
        (Some(since), _) if version < since => {
            bail!("{path}.{name} needs Kubernetes {since} or later, not {version}")
        }
        (_, Some(removed)) if removed <= version => {
            bail!("{path}.{name} was removed in Kubernetes {removed}")
        }
        _ => Ok(field.clone()),
    }
}

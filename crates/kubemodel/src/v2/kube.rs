//! kube's traits for generated kinds.

/// The CRD of one version of a kind, as kube's derive gives it.
#[cfg(feature = "kube")]
pub fn crd(model: &impl crate::Model) -> crate::k8s::apiextensions::v1::CustomResourceDefinition {
    use kubemodel_schema::Scope;

    use crate::{Value, json};

    let kind = super::structural::kind_of(model);
    let mut schema = Value::from(super::structural::schema_of(model));
    // A CRD may say nothing of `metadata` but limits on the name, which OpenAPI's `ObjectMeta` exceeds.
    if schema
        .pointer("/properties/metadata/properties/labels")
        .is_some()
    {
        schema["properties"]["metadata"] = json!({"type": "object"});
    }
    let scale = kind.scale.as_ref().map(|paths| {
        json!({
            "specReplicasPath": paths.spec_replicas,
            "statusReplicasPath": paths.status_replicas,
            "labelSelectorPath": paths.label_selector,
        })
    });
    let short_names: Vec<&str> = kind.short_names.iter().map(|name| name.as_str()).collect();
    let crd = json!({
        "metadata": {"name": format!("{}.{}", kind.plural, kind.group)},
        "spec": {
            "group": *kind.group,
            "scope": if kind.scope == Scope::Cluster { "Cluster" } else { "Namespaced" },
            "names": {
                "kind": *kind.name,
                "plural": *kind.plural,
                "shortNames": Some(short_names).filter(|names| !names.is_empty()),
            },
            "versions": [{
                "name": *kind.version,
                "served": kind.served,
                "storage": true,
                "deprecated": kind.deprecation.as_ref().map(|_| true),
                "deprecationWarning": kind.deprecation,
                "subresources": {"status": kind.status_subresource.then(|| json!({})), "scale": scale},
                "schema": {"openAPIV3Schema": schema},
            }],
        },
    });
    serde_json::from_value(crd).expect("a CRD can hold every keyword of a schema")
}

#[cfg(feature = "kube")]
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_custom_resource {
    ($name:ident($crd_name:literal $(, $short_name:literal)*); $(spec: $spec:ty;)? $(status: $status:ty;)?) => {
        impl $crate::__v2::kube_core::CustomResourceExt for $name {
            #[inline]
            fn crd() -> $crate::k8s::apiextensions::v1::CustomResourceDefinition {
                $crate::__v2::crd(&<Self as ::core::default::Default>::default())
            }

            #[inline]
            fn crd_name() -> &'static str {
                $crd_name
            }

            #[inline]
            fn api_resource() -> $crate::__v2::kube_core::ApiResource {
                $crate::__v2::kube_core::ApiResource::erase::<Self>(&())
            }

            #[inline]
            fn shortnames() -> &'static [&'static str] {
                &[$($short_name),*]
            }
        }

        $(impl $crate::__v2::kube_core::object::HasSpec for $name {
            type Spec = $spec;

            #[inline]
            fn spec(&self) -> &$spec {
                &self.spec
            }

            #[inline]
            fn spec_mut(&mut self) -> &mut $spec {
                &mut self.spec
            }
        })?

        $(impl $crate::__v2::kube_core::object::HasStatus for $name {
            type Status = $status;

            #[inline]
            fn status(&self) -> ::core::option::Option<&$status> {
                self.status.as_ref()
            }

            #[inline]
            fn status_mut(&mut self) -> &mut ::core::option::Option<$status> {
                &mut self.status
            }
        })?
    };
}

#[cfg(not(feature = "kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_custom_resource {
    ($($unused:tt)*) => {};
}

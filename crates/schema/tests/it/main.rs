//! Tests of the schema crate through its interface.

mod builtin;
mod bundled;
mod compact;
mod corpus;
mod crossplane;
mod diff;
mod flags;
mod limits;
mod models;
mod read;
mod references;
mod registry;

use kubemodel_schema::{Schema, SchemaSet};

/// A CRD of `Widget` in `example.com/v1`, whose `spec` has this schema.
fn widget_crd(spec: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: widgets.example.com}}
spec:
  group: example.com
  scope: Namespaced
  names: {{kind: Widget, plural: widgets}}
  versions:
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {spec}
"
    )
}

fn set(text: &str) -> SchemaSet {
    SchemaSet::read("test.yaml", text.as_bytes()).unwrap()
}

/// The schema at a dotted path, through lists.
fn at<'a>(schema: &'a Schema, path: &str) -> &'a Schema {
    path.split('.').fold(schema, |schema, key| {
        let holder = schema.items.as_deref().unwrap_or(schema);
        holder
            .child(key)
            .unwrap_or_else(|| panic!("no {key} in {path}"))
    })
}

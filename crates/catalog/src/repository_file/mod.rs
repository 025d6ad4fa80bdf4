//! Reading a file of a package's repository. Most are plain CRDs, but some projects keep theirs
//! only as a chart's templates, or have only an OpenAPI document.

mod openshift;
mod swagger;
mod template;

use kubemodel_schema::{SchemaError, SchemaSet};

/// What the file called `name` declares.
pub(crate) fn read(name: &str, content: &[u8]) -> Result<SchemaSet, SchemaError> {
    if name.ends_with(".json")
        && let Some(set) = swagger::read(name, content)
    {
        return set;
    }
    SchemaSet::read(name, content).or_else(|error| {
        let plain = template::without_actions(content);
        let read = plain.and_then(|plain| SchemaSet::read(name, plain.as_bytes()).ok());
        read.ok_or(error)
    })
}

#[cfg(test)]
mod tests;

//! Reading and writing documents.

mod corpus;
mod errors;
mod limits;
mod streams;
mod values;
mod writing;

use kubemodel_document::{Document, ReadError, read_all};

/// The documents of `text`, as a JSON array.
fn read(text: impl AsRef<[u8]>) -> Result<serde_json::Value, ReadError> {
    let documents = read_all(text.as_ref())?;
    let roots: Vec<_> = documents.iter().map(|document| &document.root).collect();
    Ok(serde_json::to_value(roots).unwrap())
}

fn only(text: impl AsRef<[u8]>) -> Document {
    let [document] = read_all(text.as_ref()).unwrap().try_into().unwrap();
    document
}

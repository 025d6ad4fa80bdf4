//! Controller rules beyond what a fixture can show: other objects, parts, and the user's schema.

mod dispatch;
mod references;

use kubemodel_document::{Node, read_all};

fn parse(text: &str) -> Vec<Node> {
    let documents = read_all(text.as_bytes()).unwrap();
    documents
        .into_iter()
        .map(|document| document.root)
        .collect()
}

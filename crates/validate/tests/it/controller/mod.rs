//! Controller rules beyond what a fixture can show: other objects, parts, and the user's schema.

mod dispatch;
mod references;

use kubemodel_document::{Node, read_all};
use kubemodel_validate::Issue;

fn parse(text: &str) -> Vec<Node> {
    let documents = read_all(text.as_bytes()).unwrap();
    documents
        .into_iter()
        .map(|document| document.root)
        .collect()
}

fn errors(issues: &[Issue]) -> Vec<String> {
    let errors = issues.iter().filter(|issue| issue.is_error());
    errors.map(|issue| issue.path.to_string()).collect()
}

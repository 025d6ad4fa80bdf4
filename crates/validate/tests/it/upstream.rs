//! The upstream functions that each file of the server's rules says it matches.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use kubemodel_testbed::{program_path, server_version};

use crate::fixtures::files_under;

/// The functions that the opening comment of `source` names, each as `PACKAGE.FUNCTION`.
fn claims(source: &str) -> Vec<String> {
    let lines = source.lines().map_while(|line| line.strip_prefix("//!"));
    let comment: String = lines.collect();
    let (_, sentence) = comment.split_once(" Matches ").unwrap_or_default();
    let (mut claims, mut functions) = (Vec::new(), Vec::new());
    for word in sentence.split('`').skip(1).step_by(2) {
        if !word.contains('/') {
            functions.push(word);
            continue;
        }
        let module = if word.starts_with("pkg/") {
            "k8s.io/kubernetes/"
        } else {
            ""
        };
        claims.extend(
            functions
                .drain(..)
                .map(|name| format!("{module}{word}.{name}")),
        );
    }
    claims
}

#[test]
#[ignore = "needs kube-apiserver"]
fn each_function_is_in_the_servers_symbol_table() {
    let program = fs::read(program_path(&server_version(), "kube-apiserver")).unwrap();
    let names = program
        .split(|&byte| byte == 0)
        .filter(|name| name.starts_with(b"k8s.io/") || name.starts_with(b"github.com/"));
    // A method is listed as `(*Type).Method`.
    let symbols: HashSet<String> = names
        .map(|name| String::from_utf8_lossy(name).replace(['(', '*', ')'], ""))
        .collect();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = files_under(&source);
    files.retain(|file| !file.starts_with(source.join("controller")));
    let mut claims: Vec<_> = files
        .iter()
        .flat_map(|file| claims(&fs::read_to_string(file).unwrap()))
        .collect();
    assert!(claims.len() > 200, "only {} were found", claims.len());
    claims.retain(|claim| !symbols.contains(claim));
    assert_eq!(claims, [""; 0]);
}

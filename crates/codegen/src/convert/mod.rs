//! Not public API: manifests to code, for `kubemodel convert`.
//!
//! `models` finds the type of each object, and `types` the type of each value in it. `fit` reports
//! what those cannot hold. `rust` or `typescript` then builds an `expression` for the object, with
//! its `comments`.

mod comments;
mod expression;
mod fit;
mod models;
mod rust;
mod types;
mod typescript;

use std::collections::BTreeSet;
use std::fmt;

use kubemodel_document::{Document, Node, Path, Position, Span};
use kubemodel_schema::KubernetesVersion;

pub use self::comments::Comments;
use self::models::Models;
pub use self::models::Output;
pub use self::rust::k8s_openapi_field;
use self::types::Root;
use crate::{Error, Language};

/// One object to convert.
pub struct Manifest {
    /// What errors call its file.
    pub file: String,
    /// The object, which is no `List`.
    pub document: Document,
    /// Its comments.
    pub comments: Comments,
}

/// What to convert to.
pub struct Target {
    /// Rust or TypeScript.
    pub language: Language,
    /// The release whose built-in kinds apply.
    pub release: KubernetesVersion,
    /// The generated models of custom kinds. The first that has a kind is used.
    pub outputs: Vec<Output>,
    /// Whether to write a whole program that prints the objects.
    pub is_program: bool,
}

/// The code, and what it needs.
pub struct Converted {
    /// A module or a program.
    pub code: String,
    /// The features of the `kubemodel` crate, or the npm packages.
    pub needs: BTreeSet<String>,
}

/// Something that the types cannot hold.
#[derive(Debug)]
pub struct Problem {
    file: String,
    position: Position,
    path: Path,
    message: String,
}

/// An object that fits its type.
struct Object<'a> {
    root: Node,
    ty: Root<'a>,
    comments: Comments,
}

/// Converts the manifests, or lists every problem in them.
pub fn convert(
    manifests: Vec<Manifest>,
    target: &Target,
) -> Result<Result<Converted, Vec<Problem>>, Error> {
    let models = Models::of(target, &manifests)?;
    let (mut objects, mut problems) = (Vec::new(), Vec::new());
    for Manifest {
        file,
        document,
        comments,
    } in manifests
    {
        let mut report = |span: Span, path: Path, message: String| {
            let (file, position) = (file.clone(), document.position(span));
            problems.push(Problem {
                file,
                position,
                path,
                message,
            });
        };
        // The reader warns where it drops or changes something.
        for warning in &document.warnings {
            report(warning.span, Path::default(), warning.message.clone());
        }
        let mut root = document.root.clone();
        match models.find(&root) {
            Ok(ty) => {
                fit::check(&mut root, &ty, target.language, &mut report);
                objects.push(Object { root, ty, comments });
            }
            Err(message) => report(
                root.get("kind").unwrap_or(&root).span,
                Path::default(),
                message,
            ),
        }
    }
    Ok(match target.language {
        _ if !problems.is_empty() => Err(problems),
        Language::TypeScript => Ok(typescript::write(objects, target)),
        _ => Ok(rust::write(objects, target)),
    })
}

impl Object<'_> {
    /// The words that name it in code, such as `web Deployment`.
    fn words(&self) -> String {
        let kind = self.root.str_at(&["kind"]).unwrap_or_default();
        match self.root.str_at(&["metadata", "name"]) {
            Some(name) => format!("{name} {kind}"),
            None => format!("unnamed {kind}"),
        }
    }
}

/// Gives out names, each once.
#[derive(Default)]
struct Names(std::collections::HashMap<String, usize>);

impl Names {
    /// `wanted`, or that with the next number after `separator`.
    fn take(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let last = self.0.entry(wanted.to_owned()).or_insert(1);
            *last += 1;
            name = format!("{}{separator}{last}", wanted.trim_end_matches('_'));
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position;
        write!(formatter, "{}:{line}:{column}: ", self.file)?;
        if !self.path.0.is_empty() {
            write!(formatter, "{}: ", self.path)?;
        }
        formatter.write_str(&self.message)
    }
}

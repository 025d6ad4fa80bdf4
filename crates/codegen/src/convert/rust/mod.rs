//! An object as Rust: a function that builds it with setters.

mod imports;
mod literals;
mod structs;
mod values;

use std::collections::BTreeSet;

use self::imports::Imports;
pub use self::structs::k8s_openapi_field;
use super::expression::{Expression, Layout};
use super::{Comments, Converted, Names, Object, Target};
use crate::plan::words::snake;
use crate::rust::{OLDEST_FEATURE, idents};
use kubemodel_schema::KubernetesVersion;

const LAYOUT: Layout = Layout {
    indent: "    ",
    width: 100,
};

/// The body of the function for one object.
struct Function<'i> {
    imports: &'i mut Imports,
    comments: Comments,
    release: KubernetesVersion,
    /// Each statement, as its start and its expression.
    statements: Vec<(String, Expression)>,
    variables: Names,
    /// The calls in the expression that is being built, which decide when it gets a variable.
    calls: usize,
}

pub(super) fn write(objects: Vec<Object>, target: &Target) -> Converted {
    let feature = format!("v1_{}", target.release.minor().max(OLDEST_FEATURE));
    let mut needs = BTreeSet::from([feature, "setters".to_owned()]);
    let (mut imports, mut names) = (Imports::new(), Names::default());
    let (mut body, mut functions) = (String::new(), Vec::new());
    let public = if target.is_program { "" } else { "pub " };
    for mut object in objects {
        needs.extend(object.ty.generated.and_then(|it| it.need.clone()));
        let name = names.take(&idents::field(&snake(&object.words())), "_");
        body.push('\n');
        LAYOUT.write_comments(&mut body, &object.comments.take(object.root.span), 0);
        let mut function = Function {
            imports: &mut imports,
            comments: object.comments,
            release: target.release,
            statements: Vec::new(),
            variables: Names::default(),
            calls: 0,
        };
        let (ty, value) = function.structure(&object.root, &object.ty.ty, true);
        body += &format!("\n{public}fn {name}() -> {ty} {{");
        for (start, expression) in &function.statements {
            LAYOUT.new_line(&mut body, 1);
            body += start;
            LAYOUT.write(&mut body, expression, 1);
            body.push(';');
        }
        LAYOUT.write_comments(&mut body, &function.comments.rest(), 1);
        LAYOUT.new_line(&mut body, 1);
        LAYOUT.write(&mut body, &value, 1);
        body += "\n}";
        functions.push(format!("    bundle.push(&{name}())?;\n"));
    }
    let bundle = imports.name("kubemodel::Bundle");
    let (head, end) = match target.is_program {
        true => (
            "fn main() -> Result<(), kubemodel::Error>".to_owned(),
            "print!(\"{}\", bundle.to_yaml()?);\n    Ok(())",
        ),
        false => (
            format!("pub fn objects() -> Result<{bundle}, kubemodel::Error>"),
            "Ok(bundle)",
        ),
    };
    let all = format!(
        "{head} {{\n    let mut bundle = {bundle}::new();\n{}    {end}\n}}",
        functions.concat()
    );
    Converted {
        code: format!("{}\n\n{all}{body}\n", imports.finish()),
        needs,
    }
}

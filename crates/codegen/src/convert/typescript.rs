//! An object as TypeScript: its class, given a literal.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::{Entry, Node, Value};

use super::expression::{Expression, Item, Layout};
use super::types::Type;
use super::{Comments, Converted, Names, Object, Target};
use crate::plan::words::snake;
use crate::typescript::text::{camel_case, is_invisible, key, pascal_case, string};
use crate::typescript::{BUILT_INS, RUNTIME, built_in_specifier};

const LAYOUT: Layout = Layout {
    indent: "  ",
    width: 80,
};

pub(super) fn write(objects: Vec<Object>, target: &Target) -> Converted {
    let (mut names, mut imports) = (Names::default(), BTreeMap::<String, String>::new());
    let mut needs = BTreeSet::from([RUNTIME, BUILT_INS].map(String::from));
    let (mut body, mut constants) = (String::new(), Vec::new());
    let export = if target.is_program { "" } else { "export " };
    let list = names.take("objects", "");
    for mut object in objects {
        needs.extend(object.ty.generated.and_then(|it| it.need.clone()));
        let specifier = specifier(&object.ty.ty);
        let wanted = pascal_case(specifier.rsplit('/').next().unwrap_or_default());
        let class = imports
            .entry(specifier)
            .or_insert_with(|| names.take(&wanted, ""));
        let constant = names.take(&camel_case(&snake(&object.words())), "");
        body.push('\n');
        LAYOUT.write_comments(&mut body, &object.comments.take(object.root.span), 0);
        body += &format!("\n{export}const {constant} = ");
        let is_data = |entry: &&Entry| entry.key != "apiVersion" && entry.key != "kind";
        let data = map(
            object.root.entries().iter().filter(is_data),
            &mut object.comments,
        );
        LAYOUT.write(
            &mut body,
            &Expression::call(&format!("new {class}"), [data]),
            0,
        );
        body.push(';');
        LAYOUT.write_comments(&mut body, &object.comments.rest(), 0);
        constants.push(Item::from(Expression::Word(constant)));
    }
    let mut lines: Vec<String> = imports
        .iter()
        .map(|(from, name)| import(from, name))
        .collect();
    body += &format!("\n\n{export}const {list} = ");
    LAYOUT.write(&mut body, &Expression::Group("[".into(), constants, "]"), 0);
    body += ";\n";
    if target.is_program {
        lines.push(format!("import {{ toYaml }} from {};", string(RUNTIME)));
        body += &format!("\nconsole.log(toYaml({list}).slice(0, -1));\n");
    }
    Converted {
        code: lines.join("\n") + &body,
        needs,
    }
}

fn specifier(ty: &Type) -> String {
    match ty {
        Type::Struct(named, _) => named.generated.paths[&named.id].clone(),
        Type::BuiltIn(schema, _) => {
            built_in_specifier(schema.definition.as_deref().unwrap_or_default()).0
        }
        _ => String::new(),
    }
}

/// A module is named as its class.
fn import(specifier: &str, name: &str) -> String {
    match specifier.rsplit('/').next() {
        Some(class) if class != name => {
            format!("import {{ {class} as {name} }} from {};", string(specifier))
        }
        _ => format!("import {{ {name} }} from {};", string(specifier)),
    }
}

fn literal(node: &Node, comments: &mut Comments) -> Expression {
    match &node.value {
        Value::Map(entries) => map(entries.entries().iter(), comments),
        Value::List(items) => {
            let item = |item: &Node| Item {
                comments: comments.take(item.span),
                prefix: String::new(),
                expression: literal(item, comments),
            };
            Expression::Group("[".into(), items.iter().map(item).collect(), "]")
        }
        Value::String(text) => text_literal(text).into(),
        _ => node.to_string().into(),
    }
}

fn map<'a>(entries: impl Iterator<Item = &'a Entry>, comments: &mut Comments) -> Expression {
    let property = |entry: &Entry| Item {
        comments: comments.take(entry.key_span),
        // Written plainly, this key would set the prototype.
        prefix: match entry.key.as_str() {
            "__proto__" => "[\"__proto__\"]: ".to_owned(),
            name => format!("{}: ", key(name)),
        },
        expression: literal(&entry.value, comments),
    };
    Expression::Group("{ ".into(), entries.map(property).collect(), " }")
}

fn text_literal(text: &str) -> String {
    let has_lines = text.trim_end().contains('\n');
    if !has_lines || text.contains(|c| c != '\n' && c != '\t' && is_invisible(c)) {
        return string(text);
    }
    format!(
        "`{}`",
        text.replace('\\', r"\\")
            .replace('`', r"\`")
            .replace("${", r"\${")
    )
}

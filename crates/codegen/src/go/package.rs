//! The type declarations of one Go package, cut down to what JSON sees of them.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use gosyn::ast::{self, Expression};

use super::tree::go_files;
use crate::Error;

/// A Go package's types, by name.
#[derive(Default)]
pub(super) struct Package {
    pub name: String,
    pub types: HashMap<String, Rc<Declaration>>,
}

/// `type Name Type`, or `type Name = Type`.
pub(super) struct Declaration {
    pub is_alias: bool,
    pub doc: Option<String>,
    pub ty: Type,
    /// What its file imports: a local name, if one is given, and the path.
    pub imports: Rc<[(Option<String>, String)]>,
}

/// A type, pointers aside.
#[derive(Clone)]
pub(super) enum Type {
    Named {
        package: Option<String>,
        name: String,
    },
    Struct(Rc<[Field]>),
    /// A slice, an array or a map of this.
    Collection(Rc<Type>),
    Other,
}

/// A field that `encoding/json` writes.
pub(super) struct Field {
    /// Its key; none if its own fields stand in its place.
    pub key: Option<String>,
    pub doc: Option<String>,
    pub ty: Type,
}

impl Package {
    pub(super) fn read(folder: &Path) -> Result<Self, Error> {
        let mut package = Self::default();
        let declares_types = |text: &str| text.lines().any(|line| line.starts_with("type"));
        for (path, text) in go_files(folder)?
            .iter()
            .filter(|(_, text)| declares_types(text))
        {
            let file = gosyn::parse_source(text).map_err(|cause| {
                Error::new(format!("cannot read {} as Go: {cause}", path.display()))
            })?;
            package.add(file, &Lines::of(text));
        }
        Ok(package)
    }

    fn add(&mut self, file: ast::File, lines: &Lines) {
        let import = |it: ast::Import| (it.name.map(|name| name.name), unquote(&it.path.value));
        let imports: Rc<[_]> = file.imports.into_iter().map(import).collect();
        self.name = file.pkg_name.name;
        for declaration in file.decl {
            let ast::Declaration::Type(group) = declaration else {
                continue;
            };
            for spec in group.specs {
                let declaration = Declaration {
                    is_alias: spec.alias,
                    doc: lines.doc_above(spec.name.pos),
                    ty: type_of(&spec.typ, lines),
                    imports: imports.clone(),
                };
                self.types
                    .entry(spec.name.name)
                    .or_insert(declaration.into());
            }
        }
    }
}

fn type_of(expression: &Expression, lines: &Lines) -> Type {
    match expression {
        Expression::Ident(ident) => Type::Named {
            package: None,
            name: ident.name.clone(),
        },
        Expression::Selector(ast::Selector { x, sel, .. }) => match &**x {
            Expression::Ident(package) => Type::Named {
                package: Some(package.name.clone()),
                name: sel.name.clone(),
            },
            _ => Type::Other,
        },
        Expression::TypeStruct(body) => Type::Struct(
            body.fields
                .iter()
                .flat_map(|field| fields_of(field, lines))
                .collect(),
        ),
        Expression::TypeSlice(ast::SliceType { typ: inner, .. })
        | Expression::TypeArray(ast::ArrayType { typ: inner, .. })
        | Expression::TypeMap(ast::MapType { val: inner, .. }) => {
            Type::Collection(type_of(inner, lines).into())
        }
        Expression::TypePointer(ast::PointerType { typ: inner, .. })
        | Expression::Star(ast::StarExpression { right: inner, .. })
        | Expression::Paren(ast::ParenExpression { expr: inner, .. })
        | Expression::Index(ast::Index { left: inner, .. })
        | Expression::IndexList(ast::IndexList { left: inner, .. }) => type_of(inner, lines),
        _ => Type::Other,
    }
}

/// The fields of one line of a struct, which may declare several.
fn fields_of(field: &ast::Field, lines: &Lines) -> Vec<Field> {
    let tag = field.tag.as_ref().map(|tag| unquote(&tag.value));
    let json = tag.as_deref().and_then(json_tag).unwrap_or_default();
    let mut words = json.split(',');
    let key = words.next().filter(|key| !key.is_empty());
    let make = |key: Option<&str>, position| Field {
        key: key.map(str::to_owned),
        doc: lines.doc_above(position),
        ty: type_of(&field.typ, lines),
    };
    if json == "-" {
        return Vec::new();
    }
    if field.name.is_empty() || (key.is_none() && words.any(|word| word == "inline")) {
        return vec![make(key, field.tag.as_ref().map_or(0, |tag| tag.pos))];
    }
    let exported = field
        .name
        .iter()
        .filter(|it| it.name.starts_with(char::is_uppercase));
    exported
        .map(|it| make(key.or(Some(&it.name)), it.pos))
        .collect()
}

fn json_tag(tag: &str) -> Option<&str> {
    let start = tag
        .match_indices("json:\"")
        .find(|(at, _)| *at == 0 || tag[..*at].ends_with([' ', '\t']))?;
    tag[start.0 + start.1.len()..].split('"').next()
}

fn unquote(literal: &str) -> String {
    match literal
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(escaped) => escaped.replace("\\\"", "\""),
        None => literal.trim_matches('`').to_owned(),
    }
}

/// A file's lines, each with the position of its first character, as gosyn counts.
struct Lines<'a>(Vec<(usize, &'a str)>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let starts = text.split('\n').scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.chars().count() + 1);
            Some((start, line))
        });
        Self(starts.collect())
    }

    /// The comment right above `position`, without markers or what follows a `---` line.
    fn doc_above(&self, position: usize) -> Option<String> {
        let own = self
            .0
            .partition_point(|(start, _)| *start <= position)
            .checked_sub(1)?;
        let above = self.0[..own].iter().rev();
        let mut comment: Vec<_> = above
            .map_while(|(_, line)| line.trim().strip_prefix("//"))
            .collect();
        comment.reverse();
        let is_for_tools = |line: &&str| {
            line.trim_start().starts_with('+')
                || line.starts_with("go:")
                || line.trim_start().starts_with("nolint")
        };
        let public = comment.into_iter().take_while(|line| line.trim() != "---");
        let prose = public.filter(|line| !is_for_tools(line));
        let prose: Vec<_> = prose
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect();
        Some(prose.join("\n").trim().to_owned()).filter(|doc| !doc.is_empty())
    }
}

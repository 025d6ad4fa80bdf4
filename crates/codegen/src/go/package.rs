//! The type declarations of one Go package, cut down to what JSON sees of them.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use gosyn::ast::{self, Expression};

use super::tree::{go_files, group_marker, is_api_version};
use crate::Error;

/// A Go package's types, by name.
#[derive(Default)]
pub(super) struct Package {
    pub name: String,
    pub import_path: String,
    /// From the `+groupName=` marker.
    group: Option<String>,
    pub types: BTreeMap<String, Rc<Declaration>>,
}

/// `type Name Type`, or `type Name = Type`.
pub(super) struct Declaration {
    pub is_alias: bool,
    /// The names of its type parameters.
    pub parameters: Vec<String>,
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
        /// For the parameters of a generic type.
        arguments: Rc<[Type]>,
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
    /// Its key in protobuf's JSON, if it was generated from a `.proto` file.
    pub protobuf_key: Option<String>,
    pub oneof: Option<Oneof>,
    pub doc: Option<String>,
    pub ty: Type,
}

/// A field's part in a protobuf `oneof`, which Go has as an interface and a struct for each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Oneof {
    Interface,
    Case,
}

impl Package {
    pub(super) fn read(folder: &Path, import_path: String) -> Result<Self, Error> {
        let files = go_files(folder)?;
        let mut lines = files.iter().flat_map(|(_, text)| text.lines());
        let mut package = Self {
            import_path,
            group: lines.find_map(group_marker).map(str::to_owned),
            ..Self::default()
        };
        let declares_types = |text: &str| text.lines().any(|line| line.starts_with("type"));
        for (path, text) in files.iter().filter(|(_, text)| declares_types(text)) {
            let file = gosyn::parse_source(text).map_err(|cause| {
                Error::new(format!("cannot read {} as Go: {cause}", path.display()))
            })?;
            package.add(file, &Lines::of(text));
        }
        Ok(package)
    }

    /// The API group and version that the package says it defines.
    pub(super) fn api_version(&self) -> Option<String> {
        let version = self.import_path.rsplit('/').next();
        let version = version.filter(|it| is_api_version(it))?;
        let group = self.group.as_ref().filter(|group| !group.is_empty())?;
        Some(format!("{group}/{version}"))
    }

    /// The cases of the `oneof`s among the `fields` of the protobuf message `name`, which JSON has
    /// as fields of the message. The struct of the case `Case` is called `name_Case`.
    pub(super) fn oneof_fields(&self, name: &str, fields: &[Field]) -> Vec<&Field> {
        if !fields.iter().any(|it| it.oneof == Some(Oneof::Interface)) {
            return Vec::new();
        }
        let prefix = format!("{name}_");
        let is_case = |name: &str| {
            let case = name.strip_prefix(&prefix);
            case.is_some_and(|case| !case.trim_end_matches('_').contains('_'))
        };
        let cases = self.types.iter().filter(|(name, _)| is_case(name));
        let fields = cases.filter_map(|(_, declaration)| match &declaration.ty {
            Type::Struct(fields) => fields.first(),
            _ => None,
        });
        fields.filter(|it| it.oneof == Some(Oneof::Case)).collect()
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
                let parameters = spec.params.list.iter().flat_map(|field| &field.name);
                let declaration = Declaration {
                    is_alias: spec.alias,
                    parameters: parameters.map(|it| it.name.clone()).collect(),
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

impl Type {
    pub(super) fn named(package: Option<&str>, name: &str) -> Self {
        Self::Named {
            package: package.map(str::to_owned),
            name: name.to_owned(),
            arguments: Rc::new([]),
        }
    }
}

fn type_of(expression: &Expression, lines: &Lines) -> Type {
    match expression {
        Expression::Ident(ident) => Type::named(None, &ident.name),
        Expression::Selector(ast::Selector { x, sel, .. }) => match &**x {
            Expression::Ident(package) => Type::named(Some(&package.name), &sel.name),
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
        | Expression::Paren(ast::ParenExpression { expr: inner, .. }) => type_of(inner, lines),
        Expression::Index(ast::Index { left, index, .. }) => match &**index {
            Expression::List(arguments) => instance_of(left, arguments, lines),
            argument => instance_of(left, std::slice::from_ref(argument), lines),
        },
        Expression::IndexList(ast::IndexList { left, indices, .. }) => {
            instance_of(left, indices, lines)
        }
        _ => Type::Other,
    }
}

fn instance_of(generic: &Expression, given: &[Expression], lines: &Lines) -> Type {
    let mut ty = type_of(generic, lines);
    if let Type::Named { arguments, .. } = &mut ty {
        *arguments = given.iter().map(|it| type_of(it, lines)).collect();
    }
    ty
}

/// The fields of one line of a struct, which may declare several.
fn fields_of(field: &ast::Field, lines: &Lines) -> Vec<Field> {
    let tag = field.tag.as_ref().map(|tag| unquote(&tag.value));
    let value_of = |name| tag_value(tag.as_deref()?, name);
    let json = value_of("json").unwrap_or_default();
    let protobuf = || value_of("protobuf").unwrap_or_default().split(',');
    let protobuf_option = |prefix| protobuf().find_map(|word| word.strip_prefix(prefix));
    let oneof = match value_of("protobuf_oneof") {
        Some(_) => Some(Oneof::Interface),
        None => protobuf()
            .any(|word| word == "oneof")
            .then_some(Oneof::Case),
    };
    let mut words = json.split(',');
    let key = words.next().filter(|key| !key.is_empty());
    let make = |key: Option<&str>, position| Field {
        key: key.map(str::to_owned),
        protobuf_key: (protobuf_option("json=").or(protobuf_option("name=")))
            .filter(|_| key.is_some() && protobuf().any(|word| word == "proto3"))
            .map(str::to_owned),
        oneof,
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

/// `value`, from a struct tag that has `name:"value"`.
fn tag_value<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let start = tag
        .match_indices(&format!("{name}:\""))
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
        let text = public.filter(|line| !is_for_tools(line));
        let text: Vec<_> = text
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
            .collect();
        Some(text.join("\n").trim().to_owned()).filter(|doc| !doc.is_empty())
    }
}

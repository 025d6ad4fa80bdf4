//! The walk that gives each part of an expression its type.

use std::collections::HashMap;
use std::ptr;

use kubemodel_schema::KubernetesVersion;

use super::{Environment, Type, literals, overload};
use crate::error::SourceError;
use crate::library::{Declaration, releases};
use crate::syntax::{Access, Expr, Form, Item, Kind, Literal, Loop};
use crate::value::type_name;

/// Macros can double a type at each step; no schema comes near this.
const LARGEST_TYPE: usize = 250;

const ORDERED: [&str; 8] = [
    "int",
    "uint",
    "double",
    "bool",
    "duration",
    "timestamp",
    "string",
    "bytes",
];

type Result<T> = std::result::Result<T, SourceError>;
type Types<'s> = HashMap<*const Expr, Type<'s>>;

pub(super) struct Checker<'e, 's> {
    environment: &'e Environment<'s>,
    locals: Vec<(&'e str, Type<'s>)>,
    types: Types<'s>,
    used: Vec<&'static str>,
    /// Whether the items of a literal may differ in type, as they may for `format`.
    may_mix: bool,
}

impl<'e, 's> Checker<'e, 's> {
    pub fn new(environment: &'e Environment<'s>) -> Self {
        let may_mix = environment.is_approximate;
        Self {
            environment,
            locals: Vec::new(),
            types: Types::new(),
            used: Vec::new(),
            may_mix,
        }
    }

    /// The type of each part, and the variables that were used.
    pub fn run(mut self, root: &'e Expr) -> Result<(Types<'s>, Vec<&'static str>)> {
        self.check(root)?;
        Ok((self.types, self.used))
    }

    fn check(&mut self, expr: &'e Expr) -> Result<Type<'s>> {
        let ty = match &expr.kind {
            Kind::Literal(literal) => Ok(literal_type(literal)),
            Kind::Name(name) => self.variable(expr.offset, name),
            Kind::Select(operand, field, access) => {
                self.select(expr.offset, operand, field, *access)
            }
            Kind::Call {
                function,
                args,
                has_receiver,
            } => self.call(expr, function, args, *has_receiver),
            Kind::UnknownCall(name) => Err(unknown_function(expr.offset, name)),
            Kind::Logic(terms, _) => terms
                .iter()
                .try_for_each(|term| self.condition(term))
                .map(|()| Type::BOOL),
            Kind::Conditional(parts) => self.conditional(expr.offset, parts),
            Kind::List(items) => self.list(items),
            Kind::Map(entries) => self.map(entries),
            Kind::Loop(it) if it.form == Form::Bind && !self.environment.has_bind_macro => {
                Err(unknown_function(expr.offset, "bind"))
            }
            Kind::Loop(it) => self.check_loop(it),
        }?;
        if ty.size() > LARGEST_TYPE {
            return Err(SourceError::new(
                expr.offset,
                "the type of this value nests too deeply",
            ));
        }
        self.types.insert(ptr::from_ref(expr), ty.clone());
        Ok(ty)
    }

    fn variable(&mut self, offset: usize, name: &str) -> Result<Type<'s>> {
        if let Some((_, ty)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(ty.clone());
        }
        let variables = &self.environment.variables;
        if let Some((name, ty)) = variables.iter().rfind(|(known, _)| *known == name) {
            self.used.push(name);
            return Ok(ty.clone());
        }
        type_name(name).map(|_| Type::Named("type")).ok_or_else(|| {
            let locals = self.locals.iter().map(|(name, _)| *name);
            let known: Vec<_> = variables
                .iter()
                .map(|(name, _)| *name)
                .chain(locals)
                .collect();
            SourceError::new(
                offset,
                format!("there is no variable {name}, only {}", known.join(", ")),
            )
        })
    }

    fn select(
        &mut self,
        offset: usize,
        operand: &'e Expr,
        field: &str,
        access: Access,
    ) -> Result<Type<'s>> {
        let operand = self.check(operand)?;
        let inner = operand.parts("optional").map(|parts| &parts[0]);
        let selected = match inner.unwrap_or(&operand) {
            Type::Dyn | Type::Open => Type::Dyn,
            Type::Of("map", parts) => parts[1].clone(),
            // The server declares this as a variable with a dot in its name.
            Type::Named("Authorizer") if field == "requestResource" => Type::Named("ResourceCheck"),
            Type::Object(object) => {
                if object.is_unescaped_keyword(field) {
                    let what =
                        format!("`{field}` as the name of a field, instead of `__{field}__`,");
                    self.require(offset, &what, Some(releases::KEYWORDS_AS_FIELDS))?;
                }
                (object.field(field)).map_err(|message| SourceError::new(offset, message))?
            }
            other => {
                return Err(SourceError::new(
                    offset,
                    format!("a value of type {other} has no fields"),
                ));
            }
        };
        Ok(match access {
            Access::Test => Type::BOOL,
            Access::Plain if inner.is_none() => selected,
            _ => Type::optional(selected),
        })
    }

    fn call(
        &mut self,
        call: &Expr,
        function: &Declaration,
        args: &'e [Expr],
        has_receiver: bool,
    ) -> Result<Type<'s>> {
        self.require(
            call.offset,
            function.name,
            releases::first_release(function.name),
        )?;
        let may_mix = self.may_mix;
        self.may_mix |= function.name == "format";
        let types: Vec<_> = args
            .iter()
            .map(|arg| self.check(arg))
            .collect::<Result<_>>()?;
        self.may_mix = may_mix;
        let result = overload::resolve(function, &types, has_receiver);
        let result = result.map_err(|message| SourceError::new(call.offset, message))?;
        self.check_literals(call, function, args).map(|()| result)
    }

    fn check_literals(&self, call: &Expr, function: &Declaration, args: &[Expr]) -> Result<()> {
        if let (
            "format",
            [
                template,
                Expr {
                    kind: Kind::List(items),
                    ..
                },
            ],
        ) = (function.name, args)
            && let Some(text) = template.as_text()
        {
            let type_of = |part: &Expr| self.types[&ptr::from_ref(part)].clone();
            return literals::check_format(template.offset, text, items, type_of);
        }
        if call.is_constant {
            literals::check_conversion(call)
        } else {
            Ok(())
        }
    }

    fn condition(&mut self, expr: &'e Expr) -> Result<()> {
        let ty = self.check(expr)?;
        if ty.may_be("bool") {
            Ok(())
        } else {
            Err(expected(expr, "a bool", &ty))
        }
    }

    fn conditional(
        &mut self,
        offset: usize,
        [condition, then, otherwise]: &'e [Expr; 3],
    ) -> Result<Type<'s>> {
        self.condition(condition)?;
        let (then, otherwise) = (self.check(then)?, self.check(otherwise)?);
        let differ = || {
            SourceError::new(
                offset,
                format!("the branches differ in type: {then} and {otherwise}"),
            )
        };
        then.join(&otherwise).ok_or_else(differ)
    }

    /// Adds one more item, key or value to the type of those before it in a literal.
    fn widen(&mut self, so_far: &mut Type<'s>, expr: &'e Expr, is_optional: bool) -> Result<()> {
        let mut ty = self.check(expr)?;
        if is_optional {
            ty = part_of(expr, &ty, "optional", 0)?;
        }
        if !self.may_mix && !so_far.is_like(&ty) {
            return Err(expected(expr, &format!("{so_far}, like the others"), &ty));
        }
        *so_far = so_far.join(&ty).unwrap_or(Type::Dyn);
        Ok(())
    }

    fn list(&mut self, items: &'e [Item]) -> Result<Type<'s>> {
        let mut ty = Type::Open;
        items
            .iter()
            .try_for_each(|item| self.widen(&mut ty, &item.value, item.is_optional))?;
        Ok(Type::list(ty))
    }

    fn map(&mut self, entries: &'e [(Expr, Item)]) -> Result<Type<'s>> {
        let (mut keys, mut values) = (Type::Open, Type::Open);
        for (key, item) in entries {
            self.widen(&mut keys, key, false)?;
            self.widen(&mut values, &item.value, item.is_optional)?;
        }
        Ok(Type::map(keys, values))
    }

    fn check_loop(&mut self, it: &'e Loop) -> Result<Type<'s>> {
        if it.key.is_some() {
            let what = "a macro with two variables";
            self.require(it.body.offset, what, Some(releases::TWO_VARIABLES))?;
        } else if it.form == Form::SortBy {
            self.require(it.body.offset, "sortBy", releases::first_release("sortBy"))?;
        }
        let range = self.check(&it.range)?;
        let (key, variable) = variable_types(it, &range)?;
        let outer = self.locals.len();
        self.locals
            .extend(it.key.as_deref().map(|name| (name, key.clone())));
        self.locals.push((&it.variable, variable));
        it.filter
            .iter()
            .try_for_each(|filter| self.condition(filter))?;
        let body = self.check(&it.body)?;
        self.locals.truncate(outer);
        loop_type(it, range, key, body)
    }

    /// Fails if `what` came with a release later than the environment's.
    fn require(&self, offset: usize, what: &str, since: Option<KubernetesVersion>) -> Result<()> {
        let version = self.environment.version;
        match since.filter(|&since| version < since) {
            Some(since) => Err(SourceError::new(
                offset,
                format!("{what} is not in Kubernetes {version}: it comes with {since}"),
            )),
            None => Ok(()),
        }
    }
}

/// The types of the key and of the last variable of a macro.
fn variable_types<'s>(it: &Loop, range: &Type<'s>) -> Result<(Type<'s>, Type<'s>)> {
    Ok(match range {
        _ if it.form == Form::Bind => (Type::Open, range.clone()),
        _ if matches!(it.form, Form::OptMap | Form::OptFlatMap) => {
            (Type::Open, part_of(&it.range, range, "optional", 0)?)
        }
        Type::Dyn | Type::Open => (Type::Dyn, Type::Dyn),
        Type::Of("list", parts) => (Type::INT, parts[0].clone()),
        Type::Of("map", parts) => (
            parts[0].clone(),
            parts[usize::from(it.key.is_some())].clone(),
        ),
        _ => return Err(expected(&it.range, "a list or a map", range)),
    })
}

fn loop_type<'s>(it: &Loop, range: Type<'s>, key: Type<'s>, body: Type<'s>) -> Result<Type<'s>> {
    let part = |name, index| part_of(&it.body, &body, name, index);
    Ok(match it.form {
        Form::All | Form::Exists | Form::ExistsOne if body.may_be("bool") => Type::BOOL,
        Form::All | Form::Exists | Form::ExistsOne => {
            return Err(expected(&it.body, "a bool", &body));
        }
        Form::ToList => Type::list(body),
        Form::ToMap => Type::map(key, body),
        Form::ToMapEntries => Type::map(part("map", 0)?, part("map", 1)?),
        Form::SortBy if !range.may_be("list") => return Err(expected(&it.range, "a list", &range)),
        Form::SortBy if ORDERED.iter().any(|name| body.may_be(name)) => range,
        Form::SortBy => return Err(expected(&it.body, "a value that has an order", &body)),
        Form::Bind => body,
        Form::OptMap => Type::optional(body),
        Form::OptFlatMap => Type::optional(part("optional", 0)?),
    })
}

/// The type of one part of `ty`, which must be an `optional` or a `map`, as `name` says.
fn part_of<'s>(expr: &Expr, ty: &Type<'s>, name: &str, index: usize) -> Result<Type<'s>> {
    match ty.parts(name) {
        Some(parts) => Ok(parts[index].clone()),
        None if ty.may_be(name) => Ok(Type::Open),
        None => Err(expected(expr, name, ty)),
    }
}

fn expected(expr: &Expr, wanted: &str, found: &Type<'_>) -> SourceError {
    SourceError::new(expr.offset, format!("expected {wanted}, but found {found}"))
}

fn unknown_function(offset: usize, name: &str) -> SourceError {
    SourceError::new(
        offset,
        format!("there is no function or macro {name} that takes these arguments"),
    )
}

fn literal_type<'s>(literal: &Literal) -> Type<'s> {
    match literal {
        Literal::Null => Type::NULL,
        Literal::Bool(_) => Type::BOOL,
        Literal::Int(_) => Type::INT,
        Literal::Uint(_) => Type::Named("uint"),
        Literal::Double(_) => Type::Named("double"),
        Literal::String(_) | Literal::Pattern(_) => Type::STRING,
        Literal::Bytes(_) => Type::Named("bytes"),
    }
}

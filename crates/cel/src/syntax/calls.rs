//! What a call stands for: a macro, or a function of the library.

use kubemodel_formats::regex::Regex;

use super::{Access, Expr, Form, Kind, Literal, Loop};
use crate::error::SourceError;
use crate::library::{self, Cost};

/// `name(args)`.
pub(super) fn global(offset: usize, name: &str, mut args: Vec<Expr>) -> Result<Expr, SourceError> {
    if name != "has" || args.len() != 1 {
        return function(offset, name, args, false);
    }
    let argument = args.remove(0);
    match argument.kind {
        Kind::Select(operand, field, Access::Plain) => {
            Expr::new(argument.offset, Kind::Select(operand, field, Access::Test))
        }
        _ => Err(SourceError::new(
            offset,
            "has() takes a field, as in has(self.name); for a key, use 'in'",
        )),
    }
}

/// `receiver.name(args)`.
pub(super) fn method(
    offset: usize,
    receiver: Expr,
    name: &str,
    mut args: Vec<Expr>,
) -> Result<Expr, SourceError> {
    if name == "bind"
        && args.len() == 3
        && receiver
            .qualify(name)
            .is_some_and(|name| name == "cel.bind")
    {
        let value = args.remove(1);
        let expanded = expand(Form::Bind, false, false, value, args)?;
        return Expr::new(offset, Kind::Loop(expanded.into()));
    }
    if let Some((form, has_key)) = macro_form(name, args.len()) {
        let expanded = expand(form, has_key, name == "filter", receiver, args)?;
        return Expr::new(offset, Kind::Loop(expanded.into()));
    }
    if let Some(qualified) = receiver
        .qualify(name)
        .filter(|name| library::find(name).is_some())
    {
        return function(receiver.offset, &qualified, args, false);
    }
    args.insert(0, receiver);
    function(offset, name, args, true)
}

/// A call of a function or an operator.
pub(super) fn function(
    offset: usize,
    name: &str,
    mut args: Vec<Expr>,
    has_receiver: bool,
) -> Result<Expr, SourceError> {
    let Some(function) = library::find(name) else {
        return Expr::new(offset, Kind::UnknownCall(name.into()));
    };
    if function.cost == Cost::Match
        && let Some(pattern) = args.get_mut(1)
        && let Some(source) = pattern.as_text()
    {
        let regex = Regex::new(source)
            .map_err(|error| SourceError::new(pattern.offset, library::bad_pattern(&error)))?;
        pattern.kind = Kind::Literal(Literal::Pattern(regex.into()));
    }
    Expr::new(
        offset,
        Kind::Call {
            function,
            args,
            has_receiver,
        },
    )
}

/// The macro with this name and count of arguments, and whether it binds two variables.
fn macro_form(name: &str, count: usize) -> Option<(Form, bool)> {
    Some(match (name, count) {
        ("all", 2 | 3) => (Form::All, count == 3),
        ("exists", 2 | 3) => (Form::Exists, count == 3),
        ("exists_one", 2 | 3) | ("existsOne", 3) => (Form::ExistsOne, count == 3),
        ("map", 2 | 3) | ("filter", 2) => (Form::ToList, false),
        ("transformList", 3 | 4) => (Form::ToList, true),
        ("transformMap", 3 | 4) => (Form::ToMap, true),
        ("transformMapEntry", 3 | 4) => (Form::ToMapEntries, true),
        ("sortBy", 2) => (Form::SortBy, false),
        ("optMap", 2) => (Form::OptMap, false),
        ("optFlatMap", 2) => (Form::OptFlatMap, false),
        _ => return None,
    })
}

fn expand(
    form: Form,
    has_key: bool,
    is_filter: bool,
    range: Expr,
    mut args: Vec<Expr>,
) -> Result<Loop, SourceError> {
    let key = if has_key {
        Some(variable_name(&args.remove(0))?)
    } else {
        None
    };
    let last_variable = args.remove(0);
    let variable = variable_name(&last_variable)?;
    if key.as_ref() == Some(&variable) {
        return Err(SourceError::new(
            last_variable.offset,
            "the two variables must have different names",
        ));
    }
    let body = if is_filter {
        last_variable
    } else {
        args.remove(args.len() - 1)
    };
    Ok(Loop {
        form,
        range,
        key,
        variable,
        filter: args.pop(),
        body,
    })
}

fn variable_name(argument: &Expr) -> Result<Box<str>, SourceError> {
    match &argument.kind {
        Kind::Name(name) if !name.contains('.') && &**name != "__result__" => Ok(name.clone()),
        _ => Err(SourceError::new(
            argument.offset,
            "expected the name of a new variable",
        )),
    }
}

//! Which signatures of a function fit its arguments.

use super::Type;
use super::types::listed;
use crate::library::{Declaration, Signature, Term};

/// What `A` and `B` stand for.
type Bindings<'s> = [Type<'s>; 2];

/// The type of a call, or why there is none.
pub(super) fn resolve<'s>(
    function: &Declaration,
    args: &[Type<'s>],
    has_receiver: bool,
) -> Result<Type<'s>, String> {
    let candidates = function
        .signatures()
        .iter()
        .filter(|signature| signature.has_receiver == has_receiver);
    let mut results = candidates.filter_map(|signature| apply(signature, args));
    let first = results
        .next()
        .ok_or_else(|| no_match(function, args, has_receiver))?;
    // The server would settle an open type by the first signature; we leave it open.
    let is_open = |ty: &Type<'_>| *ty == Type::Open || ty.parts("list") == Some(&[Type::Open]);
    Ok(match results.all(|result| result == first) {
        true => first,
        false if args.iter().any(is_open) => Type::Open,
        false => Type::Dyn,
    })
}

fn no_match(function: &Declaration, args: &[Type<'_>], has_receiver: bool) -> String {
    let name = function.name;
    if !name.starts_with(char::is_alphabetic) || name == "in" {
        return format!("'{name}' does not apply to ({})", listed(args));
    }
    let (receiver, args) = args.split_at(has_receiver.into());
    let dot = if has_receiver { "." } else { "" };
    let known: Vec<_> = function.notation.split(';').map(str::trim).collect();
    format!(
        "there is no {}{dot}{name}({}), only {}",
        listed(receiver),
        listed(args),
        known.join("; ")
    )
}

fn apply<'s>(signature: &Signature, args: &[Type<'s>]) -> Option<Type<'s>> {
    let mut bindings = [Type::Open, Type::Open];
    let mut pairs = signature.parameters.iter().zip(args);
    let fits = signature.parameters.len() == args.len()
        && pairs.all(|(term, arg)| bind(term, arg, &mut bindings));
    fits.then(|| instance(&signature.result, &bindings))
}

fn slot(term: &Term) -> Option<usize> {
    ["A", "B"].iter().position(|name| *name == term.name)
}

fn bind<'s>(term: &Term, arg: &Type<'s>, bindings: &mut Bindings<'s>) -> bool {
    if let Some(slot) = slot(term) {
        return arg
            .join(&bindings[slot])
            .map(|joined| bindings[slot] = joined)
            .is_some();
    }
    match arg.parts(term.name) {
        Some(parts) => term
            .parameters
            .iter()
            .zip(parts)
            .all(|(term, part)| bind(term, part, bindings)),
        None => arg.join(&instance(term, bindings)).is_some(),
    }
}

fn instance<'s>(term: &Term, bindings: &Bindings<'s>) -> Type<'s> {
    match slot(term) {
        Some(slot) => bindings[slot].clone(),
        None if term.name == "dyn" => Type::Dyn,
        None if term.parameters.is_empty() => Type::Named(term.name),
        None => Type::Of(
            term.name,
            term.parameters
                .iter()
                .map(|term| instance(term, bindings))
                .collect(),
        ),
    }
}

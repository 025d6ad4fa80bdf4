//! The mistakes in literal arguments that the server finds before a rule runs.

use super::Type;
use crate::budget::Run;
use crate::error::SourceError;
use crate::eval::Evaluator;
use crate::library::{Clause, clauses};
use crate::syntax::{Expr, Item};

/// Checks a conversion of a constant, such as `duration('1d')`.
pub(super) fn check_conversion(call: &Expr) -> Result<(), SourceError> {
    let run = Run::default();
    let result = Evaluator::new(&run).eval(call);
    result
        .map(drop)
        .map_err(|error| SourceError::new(call.offset, error.to_string()))
}

/// Checks `'template'.format([arguments])`.
pub(super) fn check_format<'s>(
    offset: usize,
    template: &str,
    arguments: &[Item],
    type_of: impl Fn(&Expr) -> Type<'s>,
) -> Result<(), SourceError> {
    let (clauses, _) = clauses(template).map_err(|message| SourceError::new(offset, message))?;
    if clauses.len() != arguments.len() {
        let (wanted, given) = (clauses.len(), arguments.len());
        return Err(SourceError::new(
            offset,
            format!("the format takes {wanted} arguments, not {given}"),
        ));
    }
    for (clause, Item { value, .. }) in clauses.iter().zip(arguments) {
        let ty = type_of(value);
        if !takes(clause, &ty) {
            return Err(SourceError::new(
                value.offset,
                format!("%{} does not take {ty}", clause.verb),
            ));
        }
    }
    Ok(())
}

fn takes(clause: &Clause, ty: &Type<'_>) -> bool {
    const PRINTABLE: &[&str] = &[
        "bool",
        "bytes",
        "double",
        "duration",
        "int",
        "list",
        "map",
        "null",
        "string",
        "timestamp",
        "type",
        "uint",
    ];
    let names = if clause.types().is_empty() {
        PRINTABLE
    } else {
        clause.types()
    };
    names.iter().any(|name| ty.may_be(name))
}

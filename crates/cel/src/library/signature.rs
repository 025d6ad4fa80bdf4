//! The notation in which the tables give types: `list<A>.indexOf(A) -> int`.
//!
//! `A` and `B` stand for any type. `T` stands for each type named after a final `for`.

/// A type in a signature.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub name: &'static str,
    pub parameters: Vec<Term>,
}

#[derive(Debug)]
pub(crate) struct Signature {
    pub has_receiver: bool,
    /// With the receiver first.
    pub parameters: Vec<Term>,
    pub result: Term,
}

const NAMESPACES: [&str; 6] = ["format", "ip", "lists", "optional", "sets", "strings"];

/// The receiver's type, if any, and the function's name.
fn split_head(notation: &'static str) -> (Option<&'static str>, &'static str) {
    let head = notation.split('(').next().unwrap_or_default();
    match head.split_once('.') {
        Some((receiver, name)) if !NAMESPACES.contains(&receiver) => (Some(receiver), name),
        _ => (None, head),
    }
}

pub(super) fn name_in(notation: &'static str) -> &'static str {
    split_head(notation).1
}

pub(super) fn parse_all(notation: &'static str) -> Vec<Signature> {
    let expand = |one: &'static str| {
        let (one, choices) = one.split_once(" for ").unwrap_or((one, "T"));
        choices.split(' ').map(move |choice| parse(one, choice))
    };
    notation
        .split(';')
        .map(str::trim)
        .flat_map(expand)
        .collect()
}

fn parse(notation: &'static str, choice: &'static str) -> Signature {
    let receiver = split_head(notation).0;
    let (_, rest) = notation.split_once('(').expect("a signature has arguments");
    let (arguments, result) = rest.split_once(") -> ").expect("a signature has a result");
    let lists = receiver.into_iter().chain([arguments]);
    Signature {
        has_receiver: receiver.is_some(),
        parameters: lists
            .flat_map(|mut list| terms(&mut list, choice))
            .collect(),
        result: terms(&mut { result }, choice).remove(0),
    }
}

/// Reads types with commas between them, through the `>` that closes them.
fn terms(rest: &mut &'static str, choice: &'static str) -> Vec<Term> {
    let mut terms_read = Vec::new();
    while !rest.is_empty() && !eat(rest, ">") {
        let name;
        (name, *rest) = rest.split_at(rest.find(['<', '>', ',']).unwrap_or(rest.len()));
        let parameters = if eat(rest, "<") {
            terms(rest, choice)
        } else {
            Vec::new()
        };
        terms_read.push(Term {
            name: if name == "T" { choice } else { name },
            parameters,
        });
        eat(rest, ", ");
    }
    terms_read
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix)
        .map(|after| *rest = after)
        .is_some()
}

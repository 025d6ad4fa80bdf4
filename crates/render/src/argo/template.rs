//! Filling parameters into the template of an ApplicationSet.
//!
//! Of Go's templates this knows fields, `index`, and a few functions in a pipeline.

use kubemodel_document::{Entry, Map, Node, Value};

use crate::field::scalar_text;

/// `template` with `parameters` in its strings and keys, or `None` if it asks for more than we know.
pub(super) fn fill(template: &Node, parameters: &Node, is_go: bool) -> Option<Node> {
    let text = |text: &str| fill_text(text, parameters, is_go);
    Some(match &template.value {
        Value::String(written) => text(written)?.into(),
        Value::List(items) => items
            .iter()
            .map(|it| fill(it, parameters, is_go))
            .collect::<Option<Vec<_>>>()?
            .into(),
        Value::Map(map) => {
            let mut filled = Map::default();
            for Entry { key, value, .. } in map.entries() {
                filled.insert(&text(key)?, fill(value, parameters, is_go)?);
            }
            filled.into()
        }
        _ => template.clone(),
    })
}

fn fill_text(mut text: &str, parameters: &Node, is_go: bool) -> Option<String> {
    let mut filled = String::new();
    while let Some((before, (action, rest))) = text
        .split_once("{{")
        .and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
    {
        filled += before;
        filled += &match is_go {
            true => pipeline(action, parameters)?,
            false => flat(action.trim(), parameters).unwrap_or_else(|| format!("{{{{{action}}}}}")),
        };
        text = rest;
    }
    Some(filled + text)
}

/// `path`, `path.basename`, `path[0]` or `cluster.name`.
fn flat(name: &str, parameters: &Node) -> Option<String> {
    let name = name.replace('[', ".segments.").replace(']', "");
    let found = parameters
        .get(&name)
        .or_else(|| name.split('.').try_fold(parameters, step))?;
    scalar_text(found.get("path").unwrap_or(found))
}

fn step<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    node.get(key)
        .or_else(|| node.items().get(key.parse::<usize>().ok()?))
}

fn pipeline(action: &str, parameters: &Node) -> Option<String> {
    let field = |word: &str| {
        word.strip_prefix('.')?
            .split('.')
            .filter(|it| !it.is_empty())
            .try_fold(parameters, step)
    };
    let operand = |word: &str| match word.strip_prefix('"') {
        Some(quoted) => quoted.strip_suffix('"').map(str::to_owned),
        None if word.starts_with('.') => {
            Some(field(word).and_then(scalar_text).unwrap_or_default())
        }
        None => None,
    };
    let mut piped = None;
    for command in action.split('|') {
        let words: Vec<_> = command.split_whitespace().collect();
        piped = Some(match &words[..] {
            [word] if piped.is_none() => operand(word)?,
            ["index", start, keys @ ..] => scalar_text(
                keys.iter()
                    .try_fold(field(start)?, |it, key| step(it, key.trim_matches('"')))?,
            )?,
            [name, rest @ ..] => call(
                name,
                &rest
                    .iter()
                    .map(|it| operand(it))
                    .chain(piped.map(Some))
                    .collect::<Option<Vec<_>>>()?,
            )?,
            [] => return None,
        });
    }
    piped
}

fn call(name: &str, arguments: &[String]) -> Option<String> {
    Some(match (name, arguments) {
        ("normalize", [text]) => normalized(text),
        ("lower", [text]) => text.to_lowercase(),
        ("upper", [text]) => text.to_uppercase(),
        ("default", [default, text]) => if text.is_empty() { default } else { text }.clone(),
        ("replace", [old, new, text]) => text.replace(old, new),
        ("trimPrefix", [start, text]) => text.strip_prefix(start).unwrap_or(text).into(),
        ("trimSuffix", [end, text]) => text.strip_suffix(end).unwrap_or(text).into(),
        _ => return None,
    })
}

/// `text` as a DNS name.
pub(super) fn normalized(text: &str) -> String {
    let plain = text
        .to_lowercase()
        .replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-");
    plain[..plain.len().min(253)]
        .trim_matches(['-', '.'])
        .to_owned()
}

//! The `fieldPath` of a rule: `.spec.name`, `.labels['app.kubernetes.io/name']`.
//!
//! Matches `ValidFieldPath` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel`.

use kubemodel_schema::Schema;

/// The keys that `path` goes through below `schema`, or what is wrong with it.
pub(crate) fn field_path(path: &str, schema: &Schema) -> Result<Vec<String>, String> {
    let (mut rest, mut schema, mut keys) = (path, schema, Vec::new());
    while !rest.is_empty() {
        let key;
        (key, rest) = next_key(rest)?;
        schema = schema
            .child(&key)
            .ok_or_else(|| format!("the schema has no field `{key}`"))?;
        keys.push(key);
    }
    Ok(keys)
}

fn next_key(path: &str) -> Result<(String, &str), String> {
    if let Some(rest) = path.strip_prefix('.').filter(|rest| !rest.is_empty()) {
        let (key, rest) = rest.split_at(rest.find(['.', '[', ']']).unwrap_or(rest.len()));
        return Ok((key.to_owned(), rest));
    }
    let malformed = || "each step must be `.name` or `['name']`".to_owned();
    let mut characters = path.strip_prefix("['").ok_or_else(malformed)?.chars();
    let mut key = String::new();
    loop {
        match characters.next().ok_or_else(malformed)? {
            '\'' => {
                return Ok((
                    key,
                    characters
                        .as_str()
                        .strip_prefix(']')
                        .ok_or_else(malformed)?,
                ));
            }
            '\\' => key.push(characters.next().and_then(unescape).ok_or_else(malformed)?),
            other => key.push(other),
        }
    }
}

fn unescape(letter: char) -> Option<char> {
    let index = "abfnrtv'\\".find(letter)?;
    "\x07\x08\x0c\n\r\t\x0b'\\".chars().nth(index)
}

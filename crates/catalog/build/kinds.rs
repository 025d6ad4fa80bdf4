//! Lists the kinds of the first-hand packages, for `src/index.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;

use toml_edit::{Document, Item, Table};

/// Writes the sorted lines of the packages called `names` to `out`.
pub fn write(names: &[String], out: &Path) -> Result<(), Box<dyn Error>> {
    let (mut present, mut earlier) = (BTreeSet::new(), BTreeSet::new());
    for name in names {
        let file = format!("packages/{name}.toml");
        let package = Document::parse(fs::read_to_string(&file)?);
        let package = package.map_err(|error| format!("{file}: {error}"))?;
        let lines = lines_of(name, &package).ok_or(format!("{file} has no repositories"))?;
        present.extend(lines.0);
        earlier.extend(lines.1);
    }
    let starts = present.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end - line.len())
    });
    let starts = format!("&{:?}", Vec::from_iter(starts));
    fs::write(out.join("line_starts.rs"), starts)?;
    fs::write(out.join("kinds.txt"), String::from_iter(present))?;
    Ok(fs::write(
        out.join("earlier_kinds.txt"),
        String::from_iter(earlier),
    )?)
}

/// The lines of the kinds that a package has, and of those that only its earlier releases serve.
fn lines_of(name: &str, package: &Table) -> Option<(Vec<String>, Vec<String>)> {
    let repositories = package.get("repositories")?.as_array_of_tables()?;
    let mut served = BTreeMap::new();
    for (_, entry) in repositories.iter().flat_map(|it| entries(it, "kinds")) {
        served.insert(entry.split(' ').next()?, !entry.ends_with(" (unserved)"));
    }
    let mut earlier = Vec::new();
    for (index, repository) in repositories.iter().enumerate() {
        let other = match index {
            0 => String::new(),
            _ => format!(" {}", repository.get("pin")?.get("name")?.as_str()?),
        };
        let kinds = entries(repository, "last-served");
        let kinds = kinds.filter(|(_, kind)| served.get(kind) != Some(&true));
        earlier.extend(kinds.map(|(release, kind)| format!("{kind} {name} {release}{other}\n")));
    }
    for kind in strings(package.get("outdated-kinds")) {
        served.remove(kind);
    }
    let line = |(kind, served)| format!("{kind} {name}{}\n", if served { "" } else { " unserved" });
    Some((served.into_iter().map(line).collect(), earlier))
}

/// Each key of the table `name`, with each string in its list.
fn entries<'a>(parent: &'a Table, name: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let lists = parent
        .get(name)
        .and_then(Item::as_table)
        .into_iter()
        .flatten();
    lists.flat_map(|(key, list)| strings(Some(list)).map(move |text| (key, text)))
}

fn strings(list: Option<&Item>) -> impl Iterator<Item = &str> {
    let items = list.and_then(Item::as_array).into_iter().flatten();
    items.filter_map(|item| item.as_str())
}

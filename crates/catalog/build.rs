//! Builds the catalog's index from the files in `packages/`, so that adding a package takes no
//! code and a run parses only the packages that it uses.

#[path = "build/second_hand.rs"]
mod second_hand;
#[path = "build/type_names.rs"]
mod type_names;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use toml_edit::{Document, Item};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=packages");
    type_names::write()?;
    let mut names = Vec::new();
    for entry in fs::read_dir("packages")? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    second_hand::write(&names)?;

    let mut lines = Vec::new();
    for name in &names {
        lines.extend(kind_lines(name).map_err(|error| format!("packages/{name}.toml: {error}"))?);
    }
    lines.sort();
    let starts = lines.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end - line.len())
    });
    let starts: Vec<usize> = starts.collect();
    let rows: String = names.iter().map(|name| file_row(name)).collect();

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("packages.rs"), format!("&[\n{rows}]"))?;
    fs::write(out.join("kinds.txt"), lines.concat())?;
    Ok(fs::write(
        out.join("line_starts.rs"),
        format!("&{starts:?}"),
    )?)
}

fn file_row(name: &str) -> String {
    let path = format!("/packages/{name}.toml");
    format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
}

fn kind_lines(name: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let document = Document::parse(fs::read_to_string(format!("packages/{name}.toml"))?)?;
    let kinds = document.get("kinds").and_then(Item::as_array);
    let kinds = kinds.ok_or("`kinds` must be a list")?.iter();
    let lines = kinds.map(|kind| Some(format!("{} {name}\n", kind.as_str()?)));
    Ok(lines
        .collect::<Option<_>>()
        .ok_or("a kind must be a string")?)
}

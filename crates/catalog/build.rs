//! Lists the files in `packages/`, so that adding a package takes no code.

#[path = "build/type_names.rs"]
mod type_names;

use std::path::Path;
use std::{env, error, fs};

fn main() -> Result<(), Box<dyn error::Error>> {
    println!("cargo::rerun-if-changed=packages");
    type_names::write()?;
    let mut names = Vec::new();
    for entry in fs::read_dir("packages")? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    let row = |name: &String| {
        let path = format!("/packages/{name}.toml");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    };
    let rows: String = names.iter().map(row).collect();
    let out = Path::new(&env::var("OUT_DIR")?).join("packages.rs");
    Ok(fs::write(out, format!("&[\n{rows}]"))?)
}

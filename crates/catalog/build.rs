//! Builds the catalog's index from the files in `packages/`, so that adding a package takes no
//! code and a run parses only the packages that it uses.

#[path = "build/files.rs"]
mod files;
#[path = "build/kinds.rs"]
mod kinds;
#[path = "build/second_hand.rs"]
mod second_hand;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=packages");
    let mut names = Vec::new();
    for entry in fs::read_dir("packages")? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".toml").map(str::to_owned));
    }
    names.sort();
    second_hand::write(&names)?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("names.txt"), names.join("\n"))?;
    files::write(&names, "toml", &out)?;
    files::write(&names, "names.yaml", &out)?;
    kinds::write(&names, &out)
}

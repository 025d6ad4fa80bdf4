//! Compresses each `packages/NAME.names.yaml`, and lists the results for `src/type_names.rs`.

use std::io::Write;
use std::path::PathBuf;
use std::{env, error, fs};

use flate2::Compression;
use flate2::write::DeflateEncoder;

pub fn write() -> Result<(), Box<dyn error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut rows = Vec::new();
    for entry in fs::read_dir("packages")? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        let Some(name) = file.strip_suffix(".names.yaml") else {
            continue;
        };
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(entry.path())?)?;
        let compressed = out.join(format!("{file}.deflate"));
        fs::write(&compressed, encoder.finish()?)?;
        rows.push(format!("({name:?}, include_bytes!({compressed:?})),\n"));
    }
    rows.sort();
    let table = format!("&[\n{}]", rows.concat());
    Ok(fs::write(out.join("type_names.rs"), table)?)
}

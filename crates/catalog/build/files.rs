//! Compresses the files in `packages/` into one blob, for `src/embedded.rs`.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;

/// Writes the file `NAME.EXTENSION` of each of `names` to `out`. One that is absent takes no bytes.
pub fn write(names: &[String], extension: &str, out: &Path) -> Result<(), Box<dyn Error>> {
    let (mut blob, mut starts) = (Vec::new(), vec![0]);
    for name in names {
        let file = Path::new("packages").join(format!("{name}.{extension}"));
        if file.exists() {
            let mut encoder = DeflateEncoder::new(&mut blob, Compression::best());
            encoder.write_all(&fs::read(file)?)?;
            encoder.finish()?;
        }
        starts.push(blob.len());
    }
    fs::write(out.join(format!("{extension}.deflate")), blob)?;
    let starts = format!("&{starts:?}");
    Ok(fs::write(out.join(format!("{extension}.rs")), starts)?)
}

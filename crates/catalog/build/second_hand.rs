//! Packs `second-hand.txt` for `src/second_hand.rs`: the hashes as bytes, and the rest as text.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// `first_hand` has the names that a second-hand package gives way to.
pub fn write(first_hand: &[String]) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=second-hand.txt");
    let file = fs::read_to_string("second-hand.txt")?;
    let mut lines = (file.lines().filter(|line| !line.starts_with('#'))).peekable();
    let commit = lines.next().and_then(|line| line.strip_prefix("commit "));
    let commit = commit.ok_or("second-hand.txt must start with its commit")?;

    let (mut text, mut hashes, mut sections) = (String::new(), Vec::new(), Vec::new());
    while let Some(header) = lines.next() {
        let (group, package) = header.split_once(' ').ok_or("a header is GROUP PACKAGE")?;
        sections.push((text.len(), hashes.len() / 32));
        let (mut versions, mut rows) = (BTreeSet::new(), String::new());
        while let Some(row) = lines.next_if(|line| line.starts_with(' ')) {
            let (hash, names) = (row.trim_start().split_once(' ')).ok_or("a row has no kind")?;
            for at in (0..64).step_by(2) {
                let byte = hash.get(at..at + 2).ok_or("a hash is too short")?;
                hashes.push(u8::from_str_radix(byte, 16)?);
            }
            let listed = names.split(' ').nth(1).ok_or("a row has no version")?;
            versions.extend(listed.split(',').map(|it| it.trim_start_matches('!')));
            rows += &format!("{names}\n");
        }
        text += package;
        if first_hand.iter().any(|name| name == package) {
            text += "-second-hand";
        }
        text.extend(versions.iter().map(|version| format!(" {group}/{version}")));
        text += &format!("\n{rows}");
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("second_hand_commit.txt"), commit)?;
    fs::write(out.join("second_hand.txt"), text)?;
    fs::write(out.join("second_hand_hashes"), hashes)?;
    let sections = format!("&{sections:?}");
    Ok(fs::write(out.join("second_hand_sections.rs"), sections)?)
}

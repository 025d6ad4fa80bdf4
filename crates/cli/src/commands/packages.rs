//! `kubemodel packages`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::Style;
use kubemodel_catalog::{COLLECTION, Package, Tier};
use serde_json::{Value, json};

use crate::output::{self, Format};

const HEADING: Style = Style::new().bold();
/// More matching kinds than this are only counted.
const KINDS_SHOWN: usize = 12;

/// List the packages of CRDs that `add` and `--package` know, or search them
#[derive(clap::Args)]
pub struct Args {
    /// Part of a package's name, a kind or an API group. A whole name shows that package in full
    query: Option<String>,
    /// The form of the report
    #[arg(long, short, value_enum, value_name = "FORMAT", default_value_t)]
    output: Format,
}

/// A package that matches the query, and those of its kinds that match.
struct Found {
    package: Package,
    kinds: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let query = self.query.unwrap_or_default().to_lowercase();
        let mut found = Vec::new();
        for package in Package::all() {
            found.extend(search(package?, &query));
        }
        output::print(|out| match self.output {
            Format::Json => {
                let packages: Vec<_> = found.iter().map(|it| to_json(&it.package)).collect();
                writeln!(out, "{:#}", json!({ "packages": packages }))
            }
            Format::Text if found.is_empty() => write_nothing_found(out, &query),
            Format::Text => write_table(out, &found, &query),
        })?;
        Ok(if found.is_empty() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }
}

fn search(package: Package, query: &str) -> Option<Found> {
    let has = |text: &str| text.to_lowercase().contains(query);
    if has(&package.name) || has(&package.name.replace('-', "")) || has(&package.title) {
        return Some(Found {
            package,
            kinds: Vec::new(),
        });
    }
    let kinds: Vec<_> = package
        .kinds
        .iter()
        .filter(|kind| has(kind))
        .cloned()
        .collect();
    (!kinds.is_empty()).then_some(Found { package, kinds })
}

/// A kind's `apiVersion` and name.
fn split(kind: &str) -> (&str, &str) {
    kind.rsplit_once('/').unwrap_or(("", kind))
}

/// How many kinds it has, whatever their versions.
fn count_kinds(package: &Package) -> usize {
    let kinds = package
        .kinds
        .iter()
        .map(|kind| (kind.split('/').next(), split(kind).1));
    kinds.collect::<BTreeSet<_>>().len()
}

fn version_cell(package: &Package) -> &str {
    match package.tier {
        Tier::FirstHand => package.version(),
        Tier::SecondHand => "second-hand",
    }
}

fn write_table(out: &mut dyn Write, found: &[Found], query: &str) -> io::Result<()> {
    let widest = |cell: fn(&Package) -> &str| {
        found
            .iter()
            .map(|it| cell(&it.package).len())
            .fold(7, usize::max)
    };
    let (names, versions) = (widest(|it| &it.name), widest(version_cell));
    writeln!(
        out,
        "{HEADING}{:names$}  {:versions$}  KINDS  TITLE{HEADING:#}",
        "NAME", "VERSION"
    )?;
    for Found { package, kinds } in found {
        let Package { name, title, .. } = package;
        let (version, count) = (version_cell(package), count_kinds(package));
        writeln!(
            out,
            "{name:names$}  {version:versions$}  {count:5}  {title}"
        )?;
        if name == query {
            write_details(out, package)?;
        }
        write_kinds(out, &kinds[..kinds.len().min(KINDS_SHOWN)])?;
        if kinds.len() > KINDS_SHOWN {
            writeln!(out, "    and {} more", kinds.len() - KINDS_SHOWN)?;
        }
    }
    if found.iter().any(|it| it.package.tier == Tier::SecondHand) {
        writeln!(
            out,
            "\nSecond-hand packages are copies from {COLLECTION}. Their version cannot be chosen."
        )?;
    }
    Ok(())
}

fn write_details(out: &mut dyn Write, package: &Package) -> io::Result<()> {
    writeln!(out, "  licence: {}", package.license)?;
    if let Some(note) = &package.note {
        writeln!(out, "  note: {note}")?;
    }
    for pin in package
        .repositories
        .iter()
        .map(|repository| &repository.pin)
    {
        writeln!(out, "  from: {} {}", pin.name, pin.version())?;
    }
    write_kinds(out, &package.kinds)
}

fn write_kinds(out: &mut dyn Write, kinds: &[String]) -> io::Result<()> {
    let mut kinds = kinds.iter().map(|kind| split(kind));
    kinds.try_for_each(|(api_version, name)| writeln!(out, "    {api_version} {name}"))
}

fn write_nothing_found(out: &mut dyn Write, query: &str) -> io::Result<()> {
    let hint = match Package::nearest_name(query) {
        Some(name) => format!("Did you mean `{name}`?"),
        None => "`kubemodel add` also takes the address or path of any CRD file.".to_owned(),
    };
    writeln!(out, "No package or kind matches {query:?}. {hint}")
}

fn to_json(package: &Package) -> Value {
    let kinds = package.kinds.iter().map(|kind| split(kind));
    let kinds = kinds.map(|(api_version, kind)| json!({"apiVersion": api_version, "kind": kind}));
    let pins = package
        .repositories
        .iter()
        .map(|repository| &repository.pin);
    let pins = pins.map(|pin| json!({"name": pin.name, "ref": pin.git_ref, "commit": pin.commit}));
    json!({
        "name": package.name,
        "title": package.title,
        "version": package.version(),
        "secondHand": package.tier == Tier::SecondHand,
        "license": package.license,
        "note": package.note,
        "repositories": pins.collect::<Value>(),
        "kinds": kinds.collect::<Value>(),
    })
}

//! Upstream's licences, for the packages that hold its schemas and descriptions.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_catalog::{Package, Pin, Store};
use spdx::{Expression, LicenseId};

use super::package::NpmPackage;

/// The files in which a repository states its licence and its copyright.
const LICENCE_FILES: [&str; 7] = [
    "LICENSE",
    "LICENSE.md",
    "LICENSE.txt",
    "COPYING",
    "NOTICE",
    "NOTICE.md",
    "NOTICE.txt",
];

/// Whether the Open Source Initiative approves the licences of this SPDX expression.
pub fn is_open_source(expression: &str) -> bool {
    Expression::parse(expression).is_ok_and(|expression| {
        expression.evaluate(|it| it.license.id().is_some_and(LicenseId::is_osi_approved))
    })
}

/// The built-in kinds have Kubernetes' descriptions.
pub fn add_for_kubernetes(package: &mut NpmPackage<'_>) -> anyhow::Result<()> {
    let notice = "This package was generated from the API of Kubernetes, which is copyright The \
                  Kubernetes Authors.\n";
    add_texts(package, notice, &["Apache-2.0"])
}

/// Names the sources, and copies the licence files that they have at the pinned commits.
pub fn add_for_catalog(
    package: &mut NpmPackage<'_>,
    sources: &[Package],
    store: &Store,
) -> anyhow::Result<()> {
    let mut notice = "This package was generated from these projects' CRDs.\n".to_owned();
    for source in sources {
        notice += &format!("\n{}, licence: {}\n", source.title, source.license);
        notice.extend(source.note.iter().map(|note| format!("{note}\n")));
        for Pin { name, commit, .. } in source.repositories.iter().map(|it| &it.pin) {
            notice += &format!("  https://github.com/{name}/tree/{commit}\n");
            for file in LICENCE_FILES {
                let address = format!("https://github.com/{name}/raw/{commit}/{file}");
                if let Some(text) = store.get(&address.parse()?)? {
                    let path = format!("licenses/{name}/{file}");
                    notice += &format!("    its {file} is copied to {path}\n");
                    package.write(&path, text)?;
                }
            }
        }
    }
    let expressions: Vec<_> = sources.iter().map(|it| it.license.as_str()).collect();
    add_texts(package, &notice, &expressions)
}

/// Writes `LICENSE`, with `notice` and then the standard text of each licence.
fn add_texts(package: &mut NpmPackage<'_>, notice: &str, spdx: &[&str]) -> anyhow::Result<()> {
    let mut text = notice.to_owned();
    for (name, licence) in standard_texts(spdx) {
        text += &format!("\n==== {name} ====\n\n{licence}\n");
    }
    package.set("license", &all_of(spdx));
    package.write("LICENSE", text)
}

fn standard_texts(expressions: &[&str]) -> BTreeMap<&'static str, &'static str> {
    let mut texts = BTreeMap::new();
    for expression in expressions.iter().filter_map(|it| known(it)) {
        let ids = expression
            .requirements()
            .filter_map(|it| it.req.license.id());
        texts.extend(ids.map(|id| (id.name, id.text())));
    }
    texts
}

/// The `license` of a package that is under all of these expressions at once.
fn all_of(expressions: &[&str]) -> String {
    let mut terms = BTreeSet::new();
    for text in expressions {
        if known(text).is_none() {
            return "SEE LICENSE IN LICENSE".to_owned();
        } else if text.contains(" OR ") {
            terms.insert(format!("({text})"));
        } else {
            terms.extend(text.split(" AND ").map(str::to_owned));
        }
    }
    Vec::from_iter(terms).join(" AND ")
}

/// `NOASSERTION` is SPDX for a licence that nobody has stated.
fn known(text: &str) -> Option<Expression> {
    Expression::parse(text)
        .ok()
        .filter(|_| text != "NOASSERTION")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use kubemodel_catalog::{Mirror, Settings};

    use super::*;
    use crate::npm::package::Staging;

    #[test]
    fn upstreams_own_files_are_copied_beside_the_standard_text() {
        let keda = Package::named("keda").unwrap();
        let Pin { name, commit, .. } = keda.repositories[0].pin.clone();
        let mirror = tempfile::tempdir().unwrap();
        let repository = mirror.path().join(format!("{name}/{commit}"));
        fs::create_dir_all(&repository).unwrap();
        fs::write(repository.join("NOTICE"), "Copyright the authors").unwrap();
        let store = Store::new(Settings {
            mirror: Some(Mirror::new(mirror.path()).unwrap()),
            ..Settings::new(mirror.path().join("cache"))
        });
        let staging = Staging::new(mirror.path()).unwrap();
        let mut package = staging.package("keda").unwrap();

        add_for_catalog(&mut package, &[keda], &store).unwrap();

        let read = |path: &str| fs::read_to_string(package.folder.join(path)).unwrap();
        let copy = format!("licenses/{name}/NOTICE");
        assert_eq!(read(&copy), "Copyright the authors");
        assert!(read("LICENSE").contains(&copy));
        assert!(read("LICENSE").contains("Version 2.0, January 2004"));
    }

    #[test]
    fn only_approved_licences_are_open_source() {
        let open = ["MIT AND Apache-2.0", "MPL-2.0", "Elastic-2.0 OR MIT"];
        assert_eq!(open.map(is_open_source), [true; 3]);
        let closed = ["Elastic-2.0", "NOASSERTION", "MIT AND BUSL-1.1", "?"];
        assert_eq!(closed.map(is_open_source), [false; 4]);
    }

    #[test]
    fn a_package_of_two_sources_is_under_the_licences_of_both() {
        let both = ["MIT AND Apache-2.0", "Apache-2.0"];
        assert_eq!(all_of(&both), "Apache-2.0 AND MIT");
        assert!(standard_texts(&both).into_keys().eq(["Apache-2.0", "MIT"]));
        assert_eq!(all_of(&["ISC OR MIT", "Zlib"]), "(ISC OR MIT) AND Zlib");
        assert_eq!(all_of(&["MIT", "NOASSERTION"]), "SEE LICENSE IN LICENSE");
    }
}

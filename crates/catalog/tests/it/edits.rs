use std::fs;

use kubemodel_catalog::{Editor, Error, Project, Remote, Settings, Source, Store};

fn package(text: &str) -> Source {
    Source::Remote(Remote::Package(text.parse().unwrap()))
}

fn edited(text: &str, edit: impl FnOnce(&mut Editor) -> Result<(), Error>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(Project::FILE);
    fs::write(&file, text).unwrap();
    let store = Store::new(Settings::new(folder.path().join("cache")));
    let mut project = Editor::open(&file, &store).unwrap();
    edit(&mut project).unwrap();
    project.save().unwrap();
    fs::read_to_string(file).unwrap()
}

const COMMENTED: &str = r#"# Ours.
format = 1

[sources] # in order
# Autoscaling.
keda   = { package = "keda" } # ask first
# Meshes.
istio.package = "istio"
nats = { package = "nats", ref = "v1" }
istio.ref = "1.2.3"

# Long form.
[sources.flux]
package = "flux-cd"   # all of it
# Held back.
ref = "v1.0.0" # see the notes

[sources.flux.refs]
"fluxcd/helm-controller" = "v2"
# The end.
"#;

#[test]
fn a_new_source_is_one_more_line() {
    let add = |project: &mut Editor| project.set_source("keda", package("keda@v2"));
    let line = "keda = { package = \"keda\", ref = \"v2\" }\n";
    let output = "\n# Code.\n[[output]]\nlang = \"rust\"\nout = \"src\"\n";
    assert_eq!(
        edited(&format!("format = 1\n[sources]\n{output}"), add),
        format!("format = 1\n[sources]\n{line}{output}")
    );
    assert_eq!(
        edited("format = 1\n", add),
        format!("format = 1\n\n[sources]\n{line}")
    );
}

#[test]
fn a_changed_source_keeps_its_place_its_comments_and_its_refs() {
    let text = COMMENTED.replace("istio.ref = \"1.2.3\"\n", "");
    let changed = edited(&text, |project| {
        project.set_source("keda", package("keda@v2"))?;
        project.set_source("nats", package("nats"))?;
        project.set_source("flux", package("flux-cd@v3"))
    });
    let expected = text
        .replace("\"keda\" }", "\"keda\", ref = \"v2\" }")
        .replace(", ref = \"v1\"", "")
        .replace("v1.0.0", "v3");
    assert_eq!(changed, expected);
}

#[test]
fn a_removed_source_leaves_the_comments_around_it() {
    let removed = edited(COMMENTED, |project| {
        ["keda", "istio", "flux"]
            .iter()
            .try_for_each(|name| project.remove_source(name))
    });
    let expected = "# Ours.\nformat = 1\n\n[sources] # in order\n# Autoscaling.\n# Meshes.\n\
        nats = { package = \"nats\", ref = \"v1\" }\n\n# Long form.\n# Held back.\n\n# The end.\n";
    assert_eq!(removed, expected);
}

#[test]
fn sources_in_an_inline_table_can_be_edited() {
    let text = edited(
        "format = 1\nsources = { a = { path = \"a\" } }\n",
        |project| {
            project.set_source("keda", package("keda"))?;
            project.remove_source("a")
        },
    );
    assert_eq!(
        text,
        "format = 1\nsources = { keda = { package = \"keda\" } }\n"
    );
}

#[test]
fn a_file_from_windows_stays_one() {
    let text = "\u{feff}format = 1\r\n[sources]\r\n";
    let added = edited(text, |project| {
        project.set_source("a", Source::Path("a".into()))
    });
    assert_eq!(added, format!("{text}a = {{ path = \"a\" }}\r\n"));
}

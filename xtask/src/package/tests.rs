use tempfile::TempDir;

use super::*;

const CRD: &str = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
    metadata: {name: PLURAL.example.com}, spec: {group: example.com, scope: Cluster, \
    names: {kind: KIND, plural: PLURAL}, versions: [{name: v1, served: true, storage: true, \
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}}";

const WIDGET: &str = "package v1

type Widget struct {
	Metadata Metadata `json:\"metadata\"`
	Spec SPEC `json:\"spec\"`
}

// SPEC is described here.
type SPEC struct{}
";

/// Commits a CRD for `kind`, and Go types in which a Widget's spec is called `spec`.
fn release(checkout: &Path, kind: &str, spec: Option<&str>, tag: &str) {
    let plural = format!("{}s", kind.to_lowercase());
    let crd = CRD.replace("KIND", kind).replace("PLURAL", &plural);
    fs::write(checkout.join(format!("{plural}.yaml")), crd).unwrap();
    if let Some(spec) = spec {
        fs::create_dir_all(checkout.join("v1")).unwrap();
        fs::write(checkout.join("go.mod"), "module example.com/widgets\n").unwrap();
        fs::write(checkout.join("v1/types.go"), WIDGET.replace("SPEC", spec)).unwrap();
    }
    let commit = "-c user.name=test -c user.email=test@example.com commit --no-gpg-sign -m crds";
    for line in ["init", "add .", commit, &format!("tag --no-sign {tag}")] {
        let args: Vec<_> = line.split(' ').collect();
        Checkout(checkout).run(&args).unwrap();
    }
}

/// Runs the command with `flags` on the catalog in `folder`.
fn package(folder: &Path, checkout: &Path, flags: &str) -> Result<Package> {
    package_with(folder, checkout, flags, &|_, _| Ok(()))
}

fn package_with(folder: &Path, checkout: &Path, flags: &str, compile: &Compile) -> Result<Package> {
    #[derive(clap::Parser)]
    struct Command {
        #[command(flatten)]
        args: Args,
    }

    let line = ["package", "widgets", checkout.to_str().unwrap()].into_iter();
    let Command { args } = clap::Parser::parse_from(line.chain(flags.split_whitespace()));
    let store = Store::new(Settings {
        offline: true,
        ..Settings::new(folder.into())
    });
    args.update(folder, &store, compile)?;
    let text = fs::read_to_string(folder.join("widgets.toml"))?;
    Ok(Package::parse("widgets", &text)?)
}

const FIRST: &str = "--tag v1 --repo example/widgets --path *.yaml --title Widgets --license MIT";

#[test]
#[ignore = "needs git"]
fn adds_a_package_and_pins_it_anew() {
    let [catalog, checkout] = [(); 2].map(|()| TempDir::new().unwrap());
    let (catalog, checkout) = (catalog.path(), checkout.path());
    fs::write(checkout.join("notes.yaml"), "a: 1").unwrap();
    release(checkout, "Widget", None, "v1");
    release(checkout, "Gadget", None, "v2");
    assert!(package(catalog, checkout, "").is_err());
    let added = package(catalog, checkout, FIRST).unwrap();
    assert_eq!(added.version(), "v1");
    assert_eq!(added.kinds, ["example.com/v1/Widget"]);
    let moved = package(catalog, checkout, "").unwrap();
    assert_eq!((moved.version(), &*moved.title), ("v2", "Widgets"));
    assert_eq!(moved.kinds.len(), 2);
    assert_eq!(moved.repositories[0].pin.files.len(), 2);
    assert!(!catalog.join("widgets.names.yaml").exists());
}

#[test]
#[ignore = "needs git"]
fn pinning_anew_adds_names_and_removes_none() {
    let [catalog, checkout] = [(); 2].map(|()| TempDir::new().unwrap());
    let (catalog, checkout) = (catalog.path(), checkout.path());
    release(checkout, "Widget", Some("Blueprint"), "v1");
    release(checkout, "Widget", Some("Design"), "v2");
    let names = || fs::read_to_string(catalog.join("widgets.names.yaml")).unwrap();
    package(catalog, checkout, FIRST).unwrap();
    assert!(names().contains("spec: Blueprint\n"), "{}", names());
    package(catalog, checkout, "").unwrap();
    assert!(names().contains("spec: Design Blueprint\n"), "{}", names());
    assert!(!names().contains("described"));
    let changes = Checkout(checkout).run(&["status", "--porcelain"]).unwrap();
    assert!(changes.is_empty());
}

#[test]
#[ignore = "needs git"]
fn a_pin_whose_code_does_not_compile_changes_nothing() {
    let [catalog, checkout] = [(); 2].map(|()| TempDir::new().unwrap());
    let (catalog, checkout) = (catalog.path(), checkout.path());
    let refuse: &Compile = &|_, _| bail!("expected one of `,` or `}}`");
    release(checkout, "Widget", Some("Blueprint"), "v1");
    let error = package_with(catalog, checkout, FIRST, refuse).unwrap_err();
    assert_eq!(error.to_string(), "widgets was not pinned");
    assert_eq!(fs::read_dir(catalog).unwrap().count(), 0);

    let first = package(catalog, checkout, FIRST).unwrap();
    let unchanged = package_with(catalog, checkout, "", refuse);
    assert_eq!(unchanged.unwrap(), first);
    release(checkout, "Gadget", None, "v2");
    assert!(package_with(catalog, checkout, "", refuse).is_err());
    let text = fs::read_to_string(catalog.join("widgets.toml")).unwrap();
    assert_eq!(Package::parse("widgets", &text).unwrap(), first);
}

#[test]
#[ignore = "needs git"]
fn records_the_last_release_that_served_a_kind() {
    let [catalog, checkout] = [(); 2].map(|()| TempDir::new().unwrap());
    let (catalog, checkout) = (catalog.path(), checkout.path());
    release(checkout, "Gadget", None, "v1.9.0");
    release(checkout, "Widget", None, "v1.10.0");
    release(checkout, "Bolt", None, "v1.10.1");
    release(checkout, "Nut", None, "v1.11.0-rc.1");
    fs::remove_file(checkout.join("gadgets.yaml")).unwrap();
    release(checkout, "Screw", None, "v2.0.0");
    let flags = FIRST.replace("--tag v1", "--tag v2.0.0");
    let package = package(catalog, checkout, &flags).unwrap();
    let gadget = vec!["example.com/v1/Gadget".to_owned()];
    let expected = [("v1.10.1".parse().unwrap(), gadget)];
    assert_eq!(package.repositories[0].last_served, expected.into());
}

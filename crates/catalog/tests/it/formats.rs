use std::path::{Path, PathBuf};

use kubemodel_catalog::{Language, Lock, Manifest, Project, Resolved};

const MANIFEST: &str = include_str!("../format-1/kubemodel.toml");
const LOCK: &str = include_str!("../format-1/kubemodel.lock");

fn manifest_error(text: &str) -> String {
    Manifest::parse(Path::new("p.toml"), text)
        .unwrap_err()
        .to_string()
}

fn lock(text: &str) -> Result<Lock, String> {
    Lock::parse(Path::new("p.lock"), text).map_err(|error| error.to_string())
}

#[test]
fn every_key_of_format_1_is_read() {
    let manifest = Manifest::parse(Path::new("p.toml"), MANIFEST).unwrap();
    assert_eq!(manifest.kubernetes_version.unwrap().minor(), 33);
    let sources = manifest
        .sources
        .iter()
        .map(|(name, source)| format!("{name} {source}"));
    let expected = [
        "gateway gateway-api",
        "cert-manager cert-manager@v9.0.0",
        "widgets.v2 https://example.com/widgets.yaml",
        "crds config/crds",
        "rollouts argo-rollouts",
    ];
    assert_eq!(sources.collect::<Vec<_>>(), expected);
    let [rust, typescript, schemas] = &manifest.outputs[..] else {
        panic!("three outputs were expected");
    };
    assert_eq!(
        (rust.lang, &*rust.out),
        (Language::Rust, Path::new("src/models"))
    );
    assert_eq!(rust.sources.as_deref().unwrap(), ["gateway", "crds"]);
    assert_eq!(
        (&*rust.kinds[0], &*rust.groups[0]),
        ("Gateway", "gateway.networking.k8s.io")
    );
    assert_eq!(rust.rename["Gateway.spec.listeners"], "Listener");
    assert_eq!(
        (rust.reuse, &rust.go_src[0]),
        (Some(false), &PathBuf::from("../gateway-api"))
    );
    assert_eq!(typescript.name.as_deref(), Some("@example/models"));
    assert_eq!(
        (typescript.lang, schemas.lang),
        (Language::Typescript, Language::JsonSchema)
    );
}

#[test]
fn a_lock_of_format_1_is_read_and_written_to_the_byte() {
    assert_eq!(
        lock(LOCK).unwrap().to_toml(None),
        LOCK.replace("\r\n", "\n")
    );
    let project = Project::open(Path::new("tests/format-1/kubemodel.toml")).unwrap();
    assert_eq!(project.unlocked().unwrap(), ["gateway"]);
    let Ok(Resolved::Package(_, pins)) = project.pinned("cert-manager") else {
        panic!("cert-manager should be pinned");
    };
    assert_eq!((pins[0].version(), pins[0].files.len()), ("v9.0.0", 2));
    assert_eq!(pins[1].version(), "2222222");
}

#[test]
fn a_lock_keeps_its_comments() {
    let commented = LOCK
        .replace("\r\n", "\n")
        .replace(
            "[sources.cert-manager]",
            "# Reviewed.\n[sources.cert-manager]",
        )
        .replace(
            "name = \"cert-manager/trust",
            "# Ours.\nname = \"cert-manager/trust",
        )
        .replace("1\"\n", "1\" # signed\n")
        + "# The end.\n";
    let moved = lock(&LOCK.replace("1111", "3331")).unwrap();
    assert_eq!(
        moved.to_toml(Some(&commented)),
        commented.replace("1111", "3331")
    );
}

#[test]
fn a_newer_format_is_refused_whatever_else_it_holds() {
    let newer = "\nformat = 2\nsources = 7\n[unheard-of]\n";
    for error in [manifest_error(newer), lock(newer).unwrap_err()] {
        assert!(error.contains(":2:10: this file has format 2"), "{error}");
        assert!(error.ends_with("upgrade kubemodel"), "{error}");
    }
}

#[test]
fn a_mistake_in_the_project_file_is_named_at_its_line() {
    let cases = [
        ("format = 1\n", "", 1, "must begin with `format = 1`"),
        ("format = 1\n", "format = \"1\"\n", 2, "the number 1"),
        (
            "kubernetes-version",
            "kubernetes_version",
            3,
            "unknown field `kubernetes_version`",
        ),
        ("\"1.33\"", "1.33", 3, "in quotes"),
        ("1.33", "1.3", 3, "not a supported Kubernetes version"),
        (
            "{ package = \"gateway-api\" }",
            "\"v1\"",
            6,
            "expected a table such as",
        ),
        (
            "= \"gateway-api\"",
            "= \"gatewayapi\"",
            6,
            "did you mean `gateway-api`?",
        ),
        ("v9.0.0", "../x", 7, "not a tag, a branch or a commit"),
        (
            "/trust-manager",
            "/other",
            7,
            "cert-manager/other is not among",
        ),
        ("https://", "ftp://", 8, "not an http or https address"),
        (
            "path = ",
            "ref = \"v1\", path = ",
            9,
            "go with `package` only",
        ),
        (
            "path = ",
            "package = \"keda\", path = ",
            9,
            "exactly one of",
        ),
        ("crds = {", "gateway = {", 9, "duplicate key"),
        ("argo-rollouts", "keda", 10, "is not bundled"),
        ("\"rust\"", "\"go\"", 13, "expected one of `rust`"),
        ("\"rust\"", "rust", 13, "quoted"),
        ("lang", "<<<<<<< HEAD\nlang", 13, "merge conflict"),
        ("\"rust\"", "“rust”", 13, "curly quotes"),
        (" \"rust", "\u{a0}\"rust", 13, "a space that is not ASCII"),
        ("out = \"src/models\"", "", 12, "missing field `out`"),
        ("\"crds\"]", "\"crd\"]", 15, "no source \"crd\""),
        (
            "\"web/models\"",
            "\"./src/models/\"",
            24,
            "an earlier output has this folder",
        ),
    ];
    for (from, to, line, says) in cases {
        let error = manifest_error(&MANIFEST.replace("\r\n", "\n").replacen(from, to, 1));
        assert!(
            error.starts_with(&format!("p.toml:{line}:")) && error.contains(says),
            "{to}: {error}"
        );
    }
    assert!(manifest_error("format = 1\n[output]\n").contains(":2:1: write [[output]]"));
    assert!(
        manifest_error("format = 1\nsources = [\"keda\"]\n").contains(":2:11: write [sources]")
    );
}

#[test]
fn nothing_in_a_lock_can_lead_outside_the_cache_or_the_mirror() {
    let cases = [
        ("deploy/crds/a.yaml", "../../a.yaml", 15),
        ("deploy/crds/a.yaml", "/a.yaml", 15),
        ("sha256:aa", "sha256:../", 15),
        ("\"1111", "\"../1", 12),
        ("cert-manager/cert-manager", "../cert-manager", 10),
        ("v9.0.0\"\ncommit", "../v9\"\ncommit", 11),
    ];
    for (from, to, line) in cases {
        let error = lock(&LOCK.replace("\r\n", "\n").replacen(from, to, 1)).unwrap_err();
        assert!(
            error.starts_with(&format!("p.lock:{line}:")) && error.contains("is not"),
            "{error}"
        );
    }
}

//! The bundled families' models: complete, and the same in structure as the CRDs they stand for.

use kubemodel_schema::bundled;

#[test]
fn every_type_and_field_is_described() {
    for family in bundled::NAMES {
        for (id, schema) in bundled::family(family).unwrap().definitions {
            assert!(schema.description.is_some(), "{id}");
            let own = schema
                .properties
                .iter()
                .filter(|p| !["apiVersion", "kind", "metadata"].contains(&&*p.name));
            for property in own {
                assert!(property.description().is_some(), "{id}.{}", property.name);
            }
        }
    }
}

mod corpus {
    use std::collections::BTreeSet;

    use kubemodel_document::Node;
    use kubemodel_schema::{Kind, Schema, Type, bundled};
    use kubemodel_testbed::corpus;

    /// The only patterns are those of quantities, which are held to the same answers on these.
    const PROBES: [&str; 20] = [
        "", "1", "+1", "-1.5", "1.", ".5", ".", "1Ki", "1ki", "1k", "1K", "1n", "1Ei", "1e3",
        "1E-.5", "1e", "1e3Mi", "1GB", " 1", "1\n",
    ];

    /// What the corpus lacks, since it has Argo Rollouts 1.9.
    const NEWER_FIELDS: [&str; 3] = [
        ".datadog.requestTimeout",
        ".authentication.basicAuth",
        "Rollout.status.duration",
    ];
    const NEWER_TYPES: [&str; 3] = [
        "BasicAuthConfig",
        "CompletionStatus",
        "RolloutDurationStatus",
    ];

    #[test]
    #[ignore = "needs the corpus"]
    fn each_kind_has_the_structure_of_its_crd() {
        let mut differences = Vec::new();
        for (family, folder, count) in [
            ("argo-rollouts", "argoproj/argo-rollouts", 5),
            ("autoscaler", "kubernetes/autoscaler", 2),
            ("gke", "tommy351", 1),
        ] {
            let upstream = kubemodel_files::read_schemas(&corpus().join("upstream").join(folder))
                .unwrap()
                .kinds;
            let kinds = bundled::family(family).unwrap().kinds;
            assert_eq!(kinds.len(), count);
            for ours in kinds {
                let theirs = upstream.iter().find(|kind| {
                    kind.name == ours.name && kind.api_version() == ours.api_version()
                });
                let theirs = theirs.unwrap_or_else(|| panic!("no CRD for {}", ours.name));
                assert_eq!(names(&ours), names(theirs));
                compare(&ours.name, &ours.schema, &theirs.schema, &mut differences);
            }
        }
        assert!(differences.is_empty(), "{}", differences.join("\n"));
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn argo_rollouts_has_all_its_named_types() {
        let reference = std::fs::read_to_string(corpus().join("reference/rollouts.md")).unwrap();
        let (_, section) = reference.split_once("## 6. Named types").unwrap();
        let words: BTreeSet<&str> = section
            .split(|c: char| !c.is_alphanumeric())
            .chain(NEWER_TYPES)
            .collect();
        let definitions = bundled::family("argo-rollouts").unwrap().definitions;
        assert_eq!(definitions.len(), 132 + NEWER_TYPES.len());
        for id in definitions.keys() {
            let name =
                id.strip_prefix("com.github.argoproj.argo-rollouts.pkg.apis.rollouts.v1alpha1.");
            assert!(name.is_some_and(|name| words.contains(name)), "{id}");
        }
    }

    fn names(kind: &Kind) -> String {
        format!(
            "{:?}",
            (
                &kind.plural,
                &kind.short_names,
                kind.scope,
                kind.served,
                kind.status_subresource,
                &kind.scale
            )
        )
    }

    fn compare(path: &str, ours: &Schema, theirs: &Schema, differences: &mut Vec<String>) {
        let (own, upstream) = (outline(ours), outline(theirs));
        if own != upstream {
            differences.push(format!("{path}\n  ours:   {own}\n  theirs: {upstream}"));
        }
        let names: BTreeSet<_> = ours
            .properties
            .iter()
            .chain(&theirs.properties)
            .map(|p| p.name.as_str())
            .collect();
        // The server adds the envelope, whether a CRD spells it out or not.
        let is_envelope =
            |name: &str| !path.contains('.') && ["apiVersion", "kind", "metadata"].contains(&name);
        for name in names.into_iter().filter(|name| !is_envelope(name)) {
            match (ours.property(name), theirs.property(name)) {
                (Some(a), Some(b)) => {
                    compare(&format!("{path}.{name}"), &a.schema, &b.schema, differences)
                }
                (Some(_), None)
                    if NEWER_FIELDS
                        .iter()
                        .any(|newer| format!("{path}.{name}").ends_with(newer)) => {}
                (a, _) => differences.push(format!(
                    "{path}.{name} is only {}",
                    if a.is_some() { "ours" } else { "theirs" }
                )),
            }
        }
        for (a, b) in [
            ours.items.as_deref().zip(theirs.items.as_deref()),
            ours.values().zip(theirs.values()),
        ]
        .into_iter()
        .flatten()
        {
            compare(&format!("{path}[]"), a, b, differences);
        }
    }

    /// A schema's own keywords, with those that we word differently reduced to what they do.
    fn outline(schema: &Schema) -> Node {
        let mut keywords = schema.to_keywords(&mut |_| Node::default());
        keywords.remove("properties");
        if schema.ty == Type::IntOrString {
            keywords.remove("anyOf");
        }
        let required: BTreeSet<_> = schema.required.iter().collect();
        keywords.insert("required", format!("{required:?}"));
        let on_update: Vec<Node> = schema
            .rules
            .iter()
            .map(|rule| rule.rule.contains("oldSelf").into())
            .collect();
        keywords.insert("x-kubernetes-validations", on_update);
        if let Some(pattern) = schema
            .constraints
            .as_ref()
            .and_then(|limits| limits.pattern.as_ref())
        {
            keywords.insert(
                "pattern",
                format!(
                    "{:?}",
                    PROBES.map(|probe| pattern.regex().unwrap().is_match(probe))
                ),
            );
        }
        keywords.into()
    }
}

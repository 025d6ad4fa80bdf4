//! Variables other than `self`, as an admission policy has them.

use kubemodel_cel::{
    Activation, Arena, Binding, Budget, Environment, EvalError, Program, Type, Variables,
};
use kubemodel_document::Node;
use kubemodel_schema::Schema;

use crate::table::yaml;

const OBJECT: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {labels: {app.kubernetes.io/name: shop}}, data: {a-b: '1', if: x}}";

const VARIABLES: [(&str, &str); 4] = [
    ("labels", "object.metadata.labels"),
    ("name", "variables.labels['app.kubernetes.io/name']"),
    ("broken", "object.spec.replicas"),
    ("keys", "object.data.map(x, x)"),
];

/// Expressions on a create of [`OBJECT`], with their results; none for an error.
const CASES: [(&str, Option<bool>); 14] = [
    (
        "object.kind == 'ConfigMap' && oldObject == null",
        Some(true),
    ),
    ("object.data['a-b'] == '2'", Some(false)),
    ("object.data.a__dash__b == '1'", None),
    ("has(object.spec)", Some(false)),
    ("oldObject.kind == 'ConfigMap'", None),
    ("object.?spec.replicas.orValue(1) == 1", Some(true)),
    (
        "request.operation == 'CREATE' && request.namespace == 'default'",
        Some(true),
    ),
    ("variables.name == 'shop'", Some(true)),
    ("variables.broken == 1", None),
    (
        "variables.broken == 1 || variables.name == 'shop'",
        Some(true),
    ),
    ("has(variables.name)", Some(true)),
    ("has(variables.broken)", None),
    ("[1].all(object, variables.name == 'shop')", Some(true)),
    (
        "['if'].all(x, variables.keys.size() == 2 && x in variables.keys)",
        Some(true),
    ),
];

fn compile<S: AsRef<str>>(source: &str, variables: &[(S, S)]) -> Program {
    let fields = variables.iter().map(|(name, _)| (name.as_ref(), Type::Dyn));
    let environment = Environment::new()
        .variable("object", Type::Dyn)
        .variable("oldObject", Type::Dyn)
        .variable("request", Type::Dyn)
        .variable("authorizer", Type::Named("Authorizer"))
        .variable("variables", Type::object("variables", fields));
    environment.compile(source).unwrap().into_program()
}

/// The results of `sources`, which share their variables, and what they cost together.
fn run<S: AsRef<str>>(
    sources: &[&str],
    definitions: &[(S, S)],
) -> (Vec<Result<bool, EvalError>>, u64) {
    let mut variables = Variables::default();
    for (name, source) in definitions {
        variables.define(name.as_ref(), compile(source.as_ref(), definitions));
    }
    let programs: Vec<_> = sources
        .iter()
        .map(|source| compile(source, definitions))
        .collect();
    let (object, null) = (yaml(OBJECT), Node::default());
    let (operation, namespace) = ("CREATE".into(), "default".into());
    let request = [
        ("operation", Binding::Json(&operation)),
        ("namespace", Binding::Json(&namespace)),
        ("userInfo", Binding::Unknown("the user")),
    ];
    let (mut arena, mut budget) = (Arena::default(), Budget::new());
    let mut activation = Activation::new(&mut arena)
        .bind("object", Binding::Json(&object))
        .bind("oldObject", Binding::Json(&null))
        .bind("request", Binding::Object(&request))
        .bind("authorizer", Binding::Unknown("the authorizer"))
        .bind("variables", Binding::Lazy(&variables));
    let results = programs
        .iter()
        .map(|program| activation.test(program, &mut budget));
    (results.collect(), budget.spent())
}

fn result(source: &str) -> Result<bool, EvalError> {
    run(&[source], &VARIABLES).0.remove(0)
}

#[test]
fn expressions_read_their_bindings() {
    for (source, expected) in CASES {
        assert_eq!(result(source).ok(), expected, "{source}");
    }
}

#[test]
fn a_lazy_variable_is_paid_for_once_and_only_if_it_is_read() {
    let cost = |sources: &[&str]| run(sources, &VARIABLES).1;
    let read = "variables.keys != null";
    assert_eq!(cost(&["true"]), 0);
    assert_eq!(cost(&[read, read]) - cost(&[read]), 3);
    assert!(cost(&[read]) > 20);
}

#[test]
fn what_depends_on_an_unknown_is_unknown_and_nothing_else_is() {
    let user = Err(EvalError::Unknown("the user"));
    assert_eq!(result("request.userInfo.username == 'a'"), user);
    assert_eq!(
        result("object.spec == 1 || request.userInfo.uid == 'a'"),
        user
    );
    assert_eq!(result("request.exists(key, value, value == 'a')"), user);
    assert_eq!(result("request.userInfo.uid == 'a' || true"), Ok(true));
    assert_eq!(
        result("authorizer.path('/').check('get').allowed()"),
        Err(EvalError::Unknown("the authorizer"))
    );
}

#[test]
fn a_long_or_circular_chain_of_variables_stops_before_the_stack_does() {
    let chain = |length: usize| {
        let link = |number: usize| (format!("v{number}"), format!("variables.v{}", number + 1));
        let end = (format!("v{length}"), "true".to_owned());
        let definitions: Vec<_> = (0..length).map(link).chain([end]).collect();
        run(&["variables.v0"], &definitions).0.remove(0)
    };
    assert_eq!(chain(50), Ok(true));
    assert_eq!(chain(500), Err(EvalError::TooCostly));
    let circle = run(&["variables.a"], &[("a", "variables.a || variables.a")]).0;
    assert_eq!(circle, [Err(EvalError::TooCostly)]);
}

#[test]
fn each_variable_has_the_type_and_the_size_of_its_own_schema() {
    let list = |most: u32| {
        Schema::from_node(&yaml(&format!(
            "{{type: array, maxItems: {most}, items: {{type: integer}}}}"
        )))
        .unwrap()
    };
    let (short, long) = (list(10), list(1000));
    let environment = Environment::new()
        .variable("any", Type::Dyn)
        .typed_variable("short", &short, false);
    let environment = environment
        .unwrap()
        .typed_variable("long", &long, false)
        .unwrap();
    let cost = |name: &str| {
        environment
            .compile(&format!("{name}.all(x, true)"))
            .unwrap()
            .worst_cost()
    };
    assert_eq!(
        [cost("short"), cost("long"), cost("any")],
        [32, 3002, u64::MAX]
    );
    assert!(environment.compile("short[0] == 'a'").is_err());
}

#[test]
fn a_program_may_give_a_string_or_null_within_a_budget_of_its_own() {
    let environment = Environment::new()
        .with_bind_macro()
        .variable("name", Type::Dyn);
    let program = environment
        .compile("cel.bind(x, name, x)")
        .unwrap()
        .into_program();
    let run = |name: Node, limit| {
        let mut arena = Arena::default();
        let mut activation = Activation::new(&mut arena).bind("name", Binding::Json(&name));
        let result = activation.string_or_null(&program, &mut Budget::with_limit(limit));
        result.map(|text| text.map(str::to_owned))
    };
    assert_eq!(run("a".into(), 100), Ok(Some("a".to_owned())));
    assert_eq!(run(Node::default(), 100), Ok(None));
    assert_eq!(run("a".into(), 1), Err(EvalError::OutOfBudget));
}

mod server {
    use kubemodel_testbed::{ApiServer, poll};
    use serde_json::json;

    use super::*;

    #[test]
    #[ignore = "needs kube-apiserver"]
    fn an_admission_policy_gives_the_same_results() {
        let server = ApiServer::start();
        let create = |plural: &str, spec| {
            let address = format!("/apis/admissionregistration.k8s.io/v1/{plural}");
            let reply = server.request(
                "POST",
                &address,
                Some(&json!({"metadata": {"name": "cases"}, "spec": spec})),
            );
            assert!(reply.is_success(), "{}", reply.body);
        };
        let validation = |(number, (source, _)): (usize, _)| json!({"expression": format!("object.metadata.name != 'case{number}' || ({source})"), "message": "is false"});
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["configmaps"], "operations": ["CREATE"]});
        create(
            "validatingadmissionpolicies",
            json!({
                "matchConstraints": {"resourceRules": [rule]},
                "variables": VARIABLES.map(|(name, source)| json!({"name": name, "expression": source})),
                "validations": CASES.into_iter().enumerate().map(validation).collect::<Vec<_>>(),
            }),
        );
        create(
            "validatingadmissionpolicybindings",
            json!({"policyName": "cases", "validationActions": ["Deny"]}),
        );
        let ask = |number: usize| {
            let mut object = json!(yaml(OBJECT));
            object["metadata"]["name"] = json!(format!("case{number}"));
            let reply = server.request(
                "POST",
                "/api/v1/namespaces/default/configmaps?dryRun=All",
                Some(&object),
            );
            let is_false = reply.body["message"]
                .as_str()
                .is_some_and(|text| text.ends_with("is false"));
            (reply.is_success() || is_false).then_some(reply.is_success())
        };
        poll(|| (ask(1) == Some(false)).then_some(())).expect("the policy takes effect");
        for (number, (source, expected)) in CASES.into_iter().enumerate() {
            assert_eq!(ask(number), expected, "{source}");
        }
    }
}

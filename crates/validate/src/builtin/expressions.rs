//! CEL in built-in kinds: what the expressions of admission and of device selectors can see.
//!
//! Matches `compiler.CompileCELExpression`, `BuildRequestType` and `BuildNamespaceType` in
//! `k8s.io/apiserver/pkg/admission/plugin/cel`, and `compiler.CompileCELExpression` in
//! `k8s.io/dynamic-resource-allocation/cel`.

use crate::features::Feature;
use std::collections::BTreeMap;

use kubemodel_cel as cel;
use kubemodel_schema::KubernetesVersion;

use crate::field::Field;

type Type = cel::Type<'static>;

const TIMESTAMP: Type = Type::Named("timestamp");

/// What an expression must be known to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Bool,
    /// A boolean, or a value whose type is known only when it runs.
    BoolOrDynamic,
    /// A string, made without the authorizer.
    Message,
    StringOrNull,
}

/// The names that an expression can use.
pub(crate) struct Environment {
    fixed: cel::Environment<'static>,
    /// The release whose functions it has even on an older server.
    least_release: KubernetesVersion,
    /// The fields of `variables` so far.
    variables: BTreeMap<String, Type>,
}

impl Environment {
    pub fn admission(has_params: bool) -> Self {
        let fixed = cel::Environment::new()
            .variable("object", Type::Dyn)
            .variable("oldObject", Type::Dyn)
            .variable("request", request())
            .variable("namespaceObject", namespace())
            .variable("authorizer", Type::Named("Authorizer"));
        Self::of(if has_params {
            fixed.variable("params", Type::Dyn)
        } else {
            fixed
        })
    }

    pub fn device(selector: Field<'_>) -> Self {
        let by_domain = |value| Type::map(Type::STRING, Type::map(Type::STRING, value));
        let fields = [
            ("driver", Type::STRING),
            ("attributes", by_domain(Type::Dyn)),
            ("capacity", by_domain(Type::Named("Quantity"))),
        ];
        let sharing = selector
            .is_on(Feature::DRAConsumableCapacity)
            .then_some(("allowMultipleAllocations", Type::BOOL));
        let fields = fields.into_iter().chain(sharing);
        let fixed = cel::Environment::new().with_bind_macro();
        Self {
            // Selectors have always had semantic versions.
            least_release: KubernetesVersion::v1(34),
            ..Self::of(fixed.variable("device", Type::object("device", fields)))
        }
    }

    fn of(fixed: cel::Environment<'static>) -> Self {
        Self {
            fixed,
            least_release: KubernetesVersion::OLDEST,
            variables: BTreeMap::new(),
        }
    }

    /// Checks the expression of a variable, which later expressions can then use.
    pub fn define(&mut self, name: &str, expression: Field<'_>) -> Option<cel::Program> {
        let checked = self.compile(expression);
        let ty = (checked.as_ref()).map_or(Type::Dyn, |checked| declared_type(checked.result()));
        self.variables.insert(name.to_owned(), ty);
        checked.map(cel::Checked::into_program)
    }

    pub fn program(&self, expression: Field<'_>) -> Option<cel::Program> {
        self.compile(expression).map(cel::Checked::into_program)
    }

    pub fn check(&self, expression: Field<'_>, outcome: Outcome) {
        let Some(checked) = self.compile(expression) else {
            return;
        };
        let (allowed, wanted): (&[Type], _) = match outcome {
            Outcome::Bool => (&[Type::BOOL], "a boolean"),
            Outcome::BoolOrDynamic => (&[Type::BOOL, Type::Dyn], "a boolean"),
            Outcome::Message => (&[Type::STRING], "a string"),
            Outcome::StringOrNull => (&[Type::STRING, Type::Named("null")], "a string or null"),
        };
        let advice = match (checked.result(), outcome) {
            (Type::Dyn, Outcome::Bool) => ": compare it, as with `== true`",
            (Type::Dyn, _) => ": put it in `string(...)`",
            _ => "",
        };
        let message = format_args!(
            "must give {wanted}, but its type is `{}`{advice}",
            checked.result()
        );
        expression
            .ensure(allowed.iter().any(|ty| checked.gives(ty)), message)
            .ensure(
                outcome != Outcome::Message || !checked.uses("authorizer"),
                "cannot use `authorizer`, which messages do not have",
            );
    }

    fn compile(&self, expression: Field<'_>) -> Option<cel::Checked<'static>> {
        if !expression.passed() {
            return None;
        }
        let source = expression.str();
        let version = expression.version().max(self.least_release);
        let mut environment = self.fixed.clone().of_release(version);
        if !self.variables.is_empty() {
            // Only those that are mentioned, so that a long chain of variables costs linear time.
            let words =
                source.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
            let mentioned =
                words.filter_map(|word| Some((word, self.variables.get(word)?.clone())));
            environment = environment.variable("variables", Type::object("variables", mentioned));
        }
        let compiled = environment.compile(source);
        compiled
            .map_err(|error| expression.invalid(format_args!("is not valid CEL: {error}")))
            .ok()
    }
}

/// The server keeps the type of a variable only as far as it is made of plain values.
fn declared_type(ty: &Type) -> Type {
    const PLAIN: [&str; 9] = [
        "bool",
        "int",
        "uint",
        "double",
        "string",
        "bytes",
        "null",
        "duration",
        "timestamp",
    ];
    match ty {
        Type::Named(name) if PLAIN.contains(name) => ty.clone(),
        Type::Of(name @ ("list" | "map"), parts) => {
            Type::Of(name, parts.iter().map(declared_type).collect())
        }
        _ => Type::Dyn,
    }
}

/// An object with string fields of these names, and `others`.
fn object<const N: usize>(name: &str, strings: &[&str], others: [(&str, Type); N]) -> Type {
    Type::object(
        name,
        strings
            .iter()
            .map(|&field| (field, Type::STRING))
            .chain(others),
    )
}

fn request() -> Type {
    let kind = object("kind", &["group", "version", "kind"], []);
    let resource = object("resource", &["group", "version", "resource"], []);
    let strings = Type::list(Type::STRING);
    let claims = [
        ("groups", strings.clone()),
        ("extra", Type::map(Type::STRING, strings)),
    ];
    let others = [
        ("kind", kind.clone()),
        ("requestKind", kind),
        ("resource", resource.clone()),
        ("requestResource", resource),
        ("userInfo", object("userInfo", &["username", "uid"], claims)),
        ("dryRun", Type::BOOL),
        ("options", Type::Dyn),
    ];
    object(
        "request",
        &[
            "name",
            "namespace",
            "operation",
            "subResource",
            "requestSubResource",
        ],
        others,
    )
}

fn namespace() -> Type {
    let (labels, finalizers) = (
        Type::map(Type::STRING, Type::STRING),
        Type::list(Type::STRING),
    );
    let others = [
        ("labels", labels.clone()),
        ("annotations", labels),
        ("finalizers", finalizers.clone()),
        ("generation", Type::INT),
        ("creationTimestamp", TIMESTAMP),
        ("deletionTimestamp", TIMESTAMP),
        ("deletionGracePeriodSeconds", Type::INT),
    ];
    let metadata = object(
        "metadata",
        &[
            "name",
            "generateName",
            "namespace",
            "UID",
            "resourceVersion",
        ],
        others,
    );
    let condition = object(
        "condition",
        &["type", "status", "reason", "message"],
        [("lastTransitionTime", TIMESTAMP)],
    );
    let parts = [
        ("metadata", metadata),
        ("spec", object("spec", &[], [("finalizers", finalizers)])),
        (
            "status",
            object(
                "status",
                &["phase"],
                [("conditions", Type::list(condition))],
            ),
        ),
    ];
    object("namespaceObject", &[], parts)
}

//! The kinds that OpenShift's own API servers serve. They have no CRDs, and the OpenAPI document of
//! openshift/api has no paths that would name them.

use kubemodel_schema::Scope::{self, Cluster, Namespaced};
use serde_json::{Map, Value};

use super::swagger::{Resource, for_each_schema};

/// What the ids of its definitions start with.
pub(super) const PREFIX: &str = "com.github.openshift.api.";

/// The kinds that manifests hold, as `GROUP KIND PLURAL [SHORT_NAME]`. All are in `v1`.
const KINDS: [(Scope, &str); 2] = [
    (
        Namespaced,
        "apps DeploymentConfig deploymentconfigs dc
         authorization Role roles
         authorization RoleBinding rolebindings
         build Build builds
         build BuildConfig buildconfigs bc
         image ImageStream imagestreams is
         image ImageStreamImport imagestreamimports
         image ImageStreamTag imagestreamtags istag
         image ImageTag imagetags itag
         route Route routes
         template Template templates
         template TemplateInstance templateinstances",
    ),
    (
        Cluster,
        "authorization ClusterRole clusterroles
         authorization ClusterRoleBinding clusterrolebindings
         image Image images
         oauth OAuthClient oauthclients
         project Project projects
         project ProjectRequest projectrequests
         user Group groups
         user Identity identities
         user User users
         user UserIdentityMapping useridentitymappings",
    ),
];

/// The fields that the document calls required and the servers' validation does require. It fills in
/// most others, or takes Go's zero value.
const REQUIRED: &str =
    "apps.v1.DeploymentConfig.spec apps.v1.DeploymentTriggerImageChangeParams.from
    apps.v1.ExecNewPodHook.command apps.v1.LifecycleHook.failurePolicy
    build.v1.BuildConfig.spec build.v1.BuildConfigSpec.strategy build.v1.BuildSpec.strategy
    build.v1.BuildTriggerPolicy.type build.v1.BuildVolume.mounts build.v1.BuildVolume.name
    build.v1.GitBuildSource.uri build.v1.ImageLabel.name build.v1.ImageSourcePath.destinationDir
    build.v1.ImageSourcePath.sourcePath route.v1.Route.spec route.v1.RoutePort.targetPort
    route.v1.RouteSpec.to route.v1.RouteTargetReference.name template.v1.Parameter.name";

pub(super) fn resources() -> impl Iterator<Item = Resource> {
    let resource = |scope, row: &str| {
        let mut words = row.split_whitespace();
        let (group, kind, plural) = (words.next()?, words.next()?, words.next()?);
        Some(Resource {
            definition: format!("{PREFIX}{group}.v1.{kind}"),
            api_version: format!("{group}.openshift.io/v1"),
            plural: plural.to_owned(),
            short_names: words.map(str::to_owned).collect(),
            scope,
        })
    };
    let scopes = KINDS.into_iter();
    scopes.flat_map(move |(scope, rows)| rows.lines().filter_map(move |row| resource(scope, row)))
}

/// These servers decode into Go structs and never apply the schema, so a list may repeat a key, and
/// most fields that are called required may be left out.
pub(super) fn keep_only_enforced_rules(definitions: &mut Map<String, Value>) {
    for (id, definition) in definitions {
        if let Some(id) = id.strip_prefix(PREFIX)
            && let Some(Value::Array(required)) = definition.get_mut("required")
        {
            required.retain(|field| {
                let name = format!("{id}.{}", field.as_str().unwrap_or_default());
                REQUIRED.split_whitespace().any(|it| it == name)
            });
        }
        for_each_schema(definition, &mut |schema| {
            schema.remove("x-kubernetes-list-type");
            schema.remove("x-kubernetes-list-map-keys");
        });
    }
}

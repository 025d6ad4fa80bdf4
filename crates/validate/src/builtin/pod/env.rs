//! Environment variables.
//!
//! Matches `ValidateEnv` and `ValidateEnvFrom` in Kubernetes' `pkg/apis/core/validation`.

use crate::features::Feature;
use crate::rules::Warning;
use kubemodel_formats::names::{
    config_key, dns_subdomain, env_var_name, prefix_of, relaxed_env_var_name,
};

use super::downward::{ENV_FIELDS, check_field_ref, check_resource_ref};
use super::paths::no_backsteps;
use super::volumes::Volumes;
use crate::Reason;
use crate::field::{Field, Seen};
use crate::messages::Quoted;

const VALUE_SOURCES: [&str; 5] = [
    "fieldRef",
    "resourceFieldRef",
    "configMapKeyRef",
    "secretKeyRef",
    "fileKeyRef",
];

pub(super) fn check_env(variables: Field<'_>, volumes: &Volumes<'_>) {
    let mut names = Seen::new();
    for variable in variables.each() {
        let (name, value) = (variable.get("name"), variable.get("value"));
        let name = check_variable_name(name.required());
        if let Some(first) = names.span_of(name.str())
            && !value.str().contains(&format!("$({})", name.str()))
        {
            let message = format_args!(
                "{} is set twice, and the later value wins",
                Quoted(name.str())
            );
            name.as_warning(Warning::DUPLICATE_ENV)
                .repeats(first)
                .report(Reason::Duplicate, message);
        }
        names.insert(name.str(), name.span());
        if let Some(source) = variable.get("valueFrom").present() {
            let is_offered = source.is_on(Feature::EnvFiles) || source.has("fileKeyRef");
            let offered = &VALUE_SOURCES[..if is_offered { 5 } else { 4 }];
            source
                .exactly_one_of(offered)
                .ensure(!value.is_set(), "cannot be given with `value`");
            check_value_source(source, volumes);
        }
    }
}

pub(super) fn check_env_from(sources: Field<'_>) {
    const OBJECTS: [&str; 2] = ["configMapRef", "secretRef"];
    for source in sources.each() {
        check_variable_name(source.get("prefix").if_set());
        source.reported_as(sources).exactly_one_of(&OBJECTS);
        for object in OBJECTS {
            let name = source.get(object).if_present().get("name");
            name.required()
                .format(|name| prefix_of(name, dns_subdomain));
        }
    }
}

fn check_variable_name(name: Field<'_>) -> Field<'_> {
    name.format(
        if name.is_relaxed_by(Feature::RelaxedEnvironmentVariableValidation) {
            relaxed_env_var_name
        } else {
            env_var_name
        },
    )
}

fn check_value_source(source: Field<'_>, volumes: &Volumes<'_>) {
    for (name, reference) in source.fields() {
        match name {
            "fieldRef" => check_field_ref(reference, &ENV_FIELDS),
            "resourceFieldRef" => check_resource_ref(reference),
            "configMapKeyRef" | "secretKeyRef" => {
                reference.get("name").format(dns_subdomain);
                reference.get("key").required().format(config_key);
            }
            "fileKeyRef" => {
                reference.get("key").required().format(relaxed_env_var_name);
                reference.get("path").required().format(no_backsteps);
                let volume = reference.get("volumeName").required();
                volumes.check_use(volume, &["emptyDir"]);
            }
            _ => {}
        }
    }
}

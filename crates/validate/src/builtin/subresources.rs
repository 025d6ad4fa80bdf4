//! The kinds that are only sent to a subresource of another object, which the URL names.
//!
//! Matches `ValidatePodBinding` in Kubernetes' `pkg/apis/core/validation`,
//! `ValidateScale` in `pkg/apis/autoscaling/validation`, `ValidateTokenRequest`
//! in `pkg/apis/authentication/validation`, and `EvictionREST.Create` in
//! `pkg/registry/core/pod/storage`.

use super::KindRules;
use crate::field::Field;
use crate::meta::is_generated;

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "Binding")
        .unstored()
        .check(check_binding),
    KindRules::new("autoscaling/v1", "Scale")
        .check(|scale| _ = scale.at("spec.replicas").non_negative()),
    KindRules::new("policy/v1", "Eviction")
        .unstored()
        .check(check_eviction),
    KindRules::new("authentication.k8s.io/v1", "TokenRequest")
        .unstored()
        .defaults(|mut request| _ = request.make("spec").default("expirationSeconds", 3600))
        .check(|request| _ = request.at("spec.expirationSeconds").within(600..=1 << 32)),
];

/// The name is that of the pod, so none can be generated.
fn require_written_name(metadata: Field<'_>) {
    let name = metadata.get("name").required();
    name.when(is_generated(metadata)).missing("is required");
}

fn check_binding(binding: Field<'_>) {
    require_written_name(binding.get("metadata"));
    binding.at("target.kind").if_set().one_of(&["Node"]);
    binding.at("target.name").required();
}

fn check_eviction(eviction: Field<'_>) {
    require_written_name(eviction.get("metadata"));
    // The server leaves `deleteOptions` out of these paths.
    let options = eviction.get("deleteOptions").reported_as(eviction);
    let policy = options.get("propagationPolicy").if_present();
    policy
        .ensure(
            !options.has("orphanDependents"),
            "cannot be given with `orphanDependents`",
        )
        .one_of(&["Foreground", "Background", "Orphan"]);
    for stage in options.items("dryRun") {
        stage.reported_as(options.get("dryRun")).one_of(&["All"]);
    }
}

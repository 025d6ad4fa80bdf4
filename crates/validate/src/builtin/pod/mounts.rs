//! Where a container puts volumes: as folders, or as block devices.
//!
//! Matches `ValidateVolumeMounts` and `ValidateVolumeDevices` in Kubernetes'
//! `pkg/apis/core/validation`.

use super::paths::{descending, no_backsteps};
use super::volumes::Volumes;
use crate::Reason;
use crate::field::{Field, Seen};
use crate::messages::Quoted;

pub(super) fn check_mounts(container: Field<'_>, volumes: &Volumes<'_>) {
    let (mut devices, mut paths) = (Seen::new(), Seen::new());
    for device in container.items("volumeDevices") {
        let name = device.get("name").required();
        check_unused(
            volumes.check_use(name, &["persistentVolumeClaim", "ephemeral"]),
            &mut devices,
        );
        check_unused(
            device.get("devicePath").required().format(no_backsteps),
            &mut paths,
        );
    }
    let mounts = container.get("volumeMounts");
    for mount in mounts.each() {
        let name = mount
            .get("name")
            .required()
            .declared_in(volumes.names(), "volume");
        name.ensure(
            !devices.contains(name.str()),
            "cannot be mounted, as it is in volumeDevices too",
        );
        check_unused(mount.get("mountPath").required(), &mut paths);
        check_sub_path(mount, mounts);
        check_propagation(mount, mounts, container);
    }
}

fn check_unused<'a>(field: Field<'a>, taken: &mut Seen<&'a str>) {
    let message = format_args!(
        "{} is taken by another mount or device of this container",
        Quoted(field.str())
    );
    field.unique_by(field.str(), taken, Reason::Invalid, message);
}

/// The server leaves the mount's index out of most paths here and below.
fn check_sub_path(mount: Field<'_>, mounts: Field<'_>) {
    let unnumbered = mount.reported_as(mounts);
    let path = unnumbered.get("subPath").if_set().format(descending);
    unnumbered.get("subPathExpr").if_set().format(descending);
    mount
        .get("subPathExpr")
        .if_set()
        .ensure(!path.is_set(), "cannot be given with subPath");
}

fn check_propagation(mount: Field<'_>, mounts: Field<'_>, container: Field<'_>) {
    let mount = mount.reported_as(mounts);
    let propagation = mount.get("mountPropagation");
    propagation
        .if_present()
        .one_of(&["None", "HostToContainer", "Bidirectional"]);
    if propagation.str() == "Bidirectional" && !container.at("securityContext.privileged").is_true()
    {
        propagation.forbidden("can be `Bidirectional` only in a privileged container");
    }
    let recursive = mount.get("recursiveReadOnly").if_present();
    let recursive = recursive
        .one_of(&["Disabled", "IfPossible", "Enabled"])
        .when(recursive.str() != "Disabled");
    recursive
        .when(!mount.get("readOnly").is_true())
        .forbidden("needs `readOnly: true`");
    let propagates = propagation.is_present() && propagation.str() != "None";
    recursive
        .when(propagates)
        .forbidden("needs mountPropagation to be `None`");
}

//! Formats of paths in a container's or a node's file system.
//!
//! Matches `validatePathNoBacksteps`, `validateLocalDescendingPath` and
//! `ValidateLocalNonReservedPath` in Kubernetes' `pkg/apis/core/validation`.

type Outcome = Result<(), &'static str>;

pub(crate) fn no_backsteps(path: &str) -> Outcome {
    if path.split('/').any(|step| step == "..") {
        return Err("must not have `..` as a step");
    }
    Ok(())
}

/// A path that stays inside the folder it starts from.
pub(super) fn descending(path: &str) -> Outcome {
    if path.starts_with('/') {
        return Err("must be relative, without the leading `/`");
    }
    no_backsteps(path)
}

/// The place of a file that the kubelet writes into a volume.
pub(super) fn volume_file(path: &str) -> Outcome {
    descending(path)?;
    if path.starts_with("..") {
        return Err("must not begin with `..`, which marks the kubelet's own files");
    }
    Ok(())
}

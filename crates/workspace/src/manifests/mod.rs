//! The manifests under some paths, read once and set aside for `check`.

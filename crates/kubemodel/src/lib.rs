//! Typed Kubernetes models that validate themselves.

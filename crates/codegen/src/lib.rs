//! Generates typed Kubernetes models from CRDs and OpenAPI.

//! What `kubemodel explain` says of a kind or a field.

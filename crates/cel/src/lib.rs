//! Internal to kubemodel: CEL as Kubernetes runs it.

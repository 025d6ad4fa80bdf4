//! Internal to kubemodel: the one folder walk.

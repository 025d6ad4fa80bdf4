//! Internal to kubemodel: packages, downloads, project files and clusters.

//! Internal to kubemodel: files and folders to a report.

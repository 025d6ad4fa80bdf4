//! Internal to kubemodel: findings to text, JSON, SARIF and the rest.

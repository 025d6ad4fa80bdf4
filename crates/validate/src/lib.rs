//! Internal to kubemodel: the API server's verdict on one object.

//! A real kube-apiserver on loopback, for kubemodel's tests.

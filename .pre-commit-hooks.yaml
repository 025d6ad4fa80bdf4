- id: kubemodel
  name: kubemodel validate
  description: Check Kubernetes manifests as the API server would, without a cluster
  entry: kubemodel validate --quiet
  # pre-commit cannot `cargo install` from a workspace, so the hook runs the kubemodel on the PATH.
  language: system
  # The verdict on one file depends on others (CRDs, kustomizations), so whole folders are checked.
  pass_filenames: false
  args: [.]
  files: (?i)(\.(ya?ml|json)|(^|/)kubemodel\.(toml|lock))$

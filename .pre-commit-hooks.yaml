- id: kubemodel
  name: kubemodel validate
  description: Check Kubernetes manifests as the API server would, without a cluster
  entry: kubemodel validate --quiet
  language: system
  # The verdict on one file depends on others (CRDs, kustomizations), so whole folders are checked.
  pass_filenames: false
  args: [.]
  files: (?i)(\.(ya?ml|json)|(^|/)kubemodel\.(toml|lock))$

- id: kubemodel-installed
  name: kubemodel validate
  description: The same, with a kubemodel that the hook installs
  entry: integrations/pre-commit
  language: script
  pass_filenames: false
  args: [.]
  files: (?i)(\.(ya?ml|json|tpl)|(^|/)(kubemodel\.(toml|lock)|Kustomization))$

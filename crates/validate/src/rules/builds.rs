//! kubemodel's own rules, about building what a repository deploys.

use super::rules;

rules! {
    /// kustomize, helm or Flux cannot build a root.
    ///
    /// Nothing of that root is deployed, and its objects are checked only as they are written.
    ///
    /// ```yaml
    /// patches:
    ///   - path: size.yaml # names a Deployment that no resource has
    /// ```
    BUILD_FAILED = "build-failed";
    /// A kustomization, a chart or an object of Flux or Argo CD names a path that does not exist.
    ///
    /// The build fails. If the path is in another repository, map that one's address to a folder under
    /// `[validate.repositories]`.
    ///
    /// ```yaml
    /// resources: [ingres.yaml]
    /// ```
    MISSING_PATH = "missing-path";
    /// A path or a link leads out of the checkout, or into its `.git`.
    ///
    /// A pull request could read the machine's files that way, so the root is not built.
    ///
    /// ```yaml
    /// secretGenerator:
    ///   - {name: keys, files: [/etc/ssh/ssh_host_rsa_key]}
    /// ```
    OUTSIDE_CHECKOUT = "outside-checkout";
    /// A kustomization has a key that kustomize does not know.
    ///
    /// kustomize refuses the file. Flux silently drops such a key from the outermost kustomization.
    ///
    /// ```yaml
    /// image: [{name: web, newTag: "2"}] # should be `images`
    /// ```
    UNKNOWN_KUSTOMIZATION_KEY = "unknown-kustomization-key";
    /// A kustomization names a file outside its own folder.
    ///
    /// kustomize refuses that, unless it runs with `--load-restrictor LoadRestrictionsNone` as it does
    /// under Flux. Ignore this rule if yours does.
    ///
    /// ```yaml
    /// resources: [../shared/service.yaml]
    /// ```
    LOAD_RESTRICTION = "load-restriction";
    /// A value breaks its chart's `values.schema.json`.
    ///
    /// helm refuses to install or upgrade the release.
    ///
    /// ```yaml
    /// values:
    ///   replicas: three
    /// ```
    CHART_VALUES = "chart-values";
    /// A root was not rendered, so what it deploys is not checked.
    ///
    /// The message gives the reason, such as a remote chart or a plugin. Ignore this rule where that
    /// is as it should be.
    ///
    /// ```yaml
    /// resources: [https://example.com/org/repo//deploy?ref=v1.0.0] # needs --fetch-remote
    /// ```
    NOT_RENDERED = "not-rendered";
    /// A patch's target matches no object in any build.
    ///
    /// kustomize says nothing, and deploys the objects without the patch.
    ///
    /// ```yaml
    /// patches:
    ///   - target: {kind: Deployment, name: wbe}
    ///     path: size.yaml
    /// ```
    UNMATCHED_PATCH = "unmatched-patch";
    /// A manifest is beside or below a kustomization, and none lists it.
    ///
    /// It is never deployed. Most often it is new, and was not added to `resources`.
    UNLISTED_MANIFEST = "unlisted-manifest";
    /// Nothing sets a variable that Flux substitutes.
    ///
    /// Flux puts nothing in its place, or fails if its substitutions are strict. A shell script needs
    /// `$${NAME}`.
    ///
    /// ```yaml
    /// image: web:${VERSON}
    /// ```
    UNSET_VARIABLE = "unset-variable";
    /// A change removes a Namespace, a CRD or a claim.
    ///
    /// Pruning it deletes all that the namespace holds, every object of the CRD's kind, or the data on
    /// the volume.
    REMOVED_OBJECT = "removed-object";
}

//! kubemodel's own rules, about the input itself.

use super::rules;

rules! {
    /// The text is not YAML or JSON that kubectl can read.
    ///
    /// kubectl stops at this document, so nothing in it is checked. The other documents of the
    /// file still are.
    ///
    /// ```yaml
    /// args: [--port, 8080   # the list is never closed
    /// ```
    SYNTAX = "syntax";
    /// The file is a template, and has not been rendered.
    ///
    /// Only its output can be checked. `--render` builds a Helm chart; pipe the output of any other
    /// template in.
    ///
    /// ```yaml
    /// replicas: {{ .Values.replicas }}
    /// ```
    UNRENDERED_TEMPLATE = "unrendered-template";
    /// The file cannot be opened, or is not text.
    ///
    /// Whatever it holds is not checked. A link to a file that was deleted is a common cause.
    UNREADABLE_FILE = "unreadable-file";
    /// A file that was named holds no document.
    ///
    /// A command that failed, as in `helm template ./missing | kubemodel validate -`, must not
    /// pass for a valid one. An empty file in a folder is skipped.
    EMPTY_FILE = "empty-file";
    /// A document is too large, or nests too deeply, to be read.
    ///
    /// The message names the limit. Split a large `List` into several documents.
    DOCUMENT_LIMIT = "document-limit";
    /// A document lacks its `apiVersion` or its `kind`.
    ///
    /// kubectl cannot tell where to send it, and refuses the whole file.
    ///
    /// ```yaml
    /// apiversion: v1   # apiVersion
    /// kind: ConfigMap
    /// ```
    MISSING_TYPE = "missing-type";
    /// No schema is known for the object's kind.
    ///
    /// The kind is misspelt, or it is a custom resource whose CRD kubemodel does not have. Add its
    /// package with `kubemodel add`, or pass the CRD with `--crd`.
    ///
    /// ```yaml
    /// apiVersion: apps/v1
    /// kind: Deploymnet   # Deployment
    /// ```
    MISSING_SCHEMA = "missing-schema";
    /// An object is skipped for lack of a schema, but its type resembles a known one.
    ///
    /// `--ignore-missing-schemas` would hide a misspelling. Ignore this rule where both kinds are
    /// real, as `VMSingle` and `VLSingle` are.
    ///
    /// ```yaml
    /// apiVersion: argoproj.io/v1alpha1
    /// kind: Rolout   # Rollout
    /// ```
    MISSPELT_KIND = "misspelt-kind";
    /// A field or a value is not in the second-hand schema that `--fetch` chose.
    ///
    /// It is misspelt, or it is newer than that copy of the CRD. To make it an error, name the package
    /// with `--package` or `kubemodel add`, or give your cluster's own CRD with `--crd`.
    ///
    /// ```yaml
    /// apiVersion: cilium.io/v2
    /// kind: CiliumNetworkPolicy
    /// spec:
    ///   endpointSelecter: {}   # endpointSelector
    /// ```
    SECOND_HAND_SCHEMA = "second-hand-schema";
    /// The chosen Kubernetes release no longer has this API version.
    ///
    /// The server answers that it knows no such kind. The hint names the version to move to.
    ///
    /// ```yaml
    /// apiVersion: batch/v1beta1   # batch/v1
    /// kind: CronJob
    /// ```
    REMOVED_API = "removed-api";
    /// The kind is known, but is not served in this API version.
    ///
    /// The version is misspelt, its CRD has dropped it, or it needs a later Kubernetes release.
    ///
    /// ```yaml
    /// apiVersion: apps/v2   # apps/v1
    /// kind: Deployment
    /// ```
    UNSERVED_API = "unserved-api";
    /// A typed value says that it is of another kind than its type.
    ///
    /// Only the libraries report this, as for `new ConfigMap(aSecret)` in TypeScript.
    WRONG_KIND = "wrong-kind";
    /// An object does not fit the typed model that the work needs.
    ///
    /// `kubemodel plan` and `kubemodel recommend` compute with the real values, so they cannot
    /// use a placeholder for a number. In Rust, the value cannot be serialized or its generated
    /// schema is damaged.
    ///
    /// ```yaml
    /// - setWeight: ${WEIGHT}
    /// ```
    UNUSABLE_MODEL = "unusable-model";
    /// A key is set twice in one map.
    ///
    /// kubectl keeps the last value and says nothing. kustomize refuses the file.
    ///
    /// ```yaml
    /// env: [{name: A, value: "1"}]
    /// env: [{name: B, value: "2"}]   # A is lost
    /// ```
    DUPLICATE_KEY = "duplicate-key";
    /// A `<<` merge overwrites a key that is written above it.
    ///
    /// YAML lets the map's own keys win, but kubectl lets the later one win. Put `<<` first.
    ///
    /// ```yaml
    /// replicas: 3
    /// <<: *defaults   # its replicas wins
    /// ```
    MERGE_OVERWRITES_KEY = "merge-overwrites-key";
    /// An unquoted key is read as a boolean or a number, which changes its spelling.
    ///
    /// The object is stored with another key than the one written. Quote the key.
    ///
    /// ```yaml
    /// data:
    ///   on: push   # stored as "true"
    /// ```
    NON_STRING_KEY = "non-string-key";
    /// Text follows the end of a document, and kubectl drops it.
    ///
    /// A `---` is missing, or a line is indented less than the first one.
    ///
    /// ```yaml
    /// {apiVersion: v1, kind: Namespace, metadata: {name: a}}
    /// kind: ConfigMap   # never applied
    /// ```
    TEXT_AFTER_DOCUMENT = "text-after-document";
    /// The file has bytes that are not valid Unicode.
    ///
    /// kubectl replaces each with U+FFFD, so an `é` that was saved as Latin-1 is lost. Save the
    /// file as UTF-8.
    INVALID_UNICODE = "invalid-unicode";
    /// One stream has the same object twice.
    ///
    /// Both have the same kind, namespace and name, so the later one overwrites the earlier. This
    /// usually comes from a copy that was not renamed.
    DUPLICATE_OBJECT = "duplicate-object";
    /// Several objects under `--old` could be the old form of this one.
    ///
    /// None of them is at the same path within its folder, so the object is checked as a new one,
    /// and a change to an immutable field goes unnoticed. Check each cluster's folder on its own.
    AMBIGUOUS_OLD_OBJECT = "ambiguous-old-object";
    /// Several VerticalPodAutoscalers could own a checkpoint.
    ///
    /// `kubemodel recommend` applies the policies of none of them. Give each its namespace.
    AMBIGUOUS_AUTOSCALER = "ambiguous-autoscaler";
    /// An ignore matches no finding.
    ///
    /// Its finding was fixed, or its rule id or line is wrong. Left in place, it would hide the
    /// next mistake there.
    ///
    /// ```yaml
    /// replicas: 3   # kubemodel: ignore unknown-field
    /// ```
    UNUSED_IGNORE = "unused-ignore";
}

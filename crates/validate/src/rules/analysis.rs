//! Warnings about Argo Rollouts' analyses and experiments, which fail only once they run.

use super::rules;

rules! {
    impl Warning {
        /// Two metrics of an analysis have the same name.
        ///
        /// The run ends with an error as soon as it starts, which aborts the release.
        ///
        /// ```yaml
        /// metrics:
        ///   - name: errors
        ///   - name: errors
        /// ```
        ANALYSIS_DUPLICATE_METRIC = "analysis-duplicate-metric";

        /// A metric's `interval` or `initialDelay` is not a duration.
        ///
        /// The run ends with an error as soon as it starts. Unlike a pause, these need a unit: `s`,
        /// `m` or `h`.
        ///
        /// ```yaml
        /// interval: "60" # write 60s
        /// ```
        ANALYSIS_DURATION = "analysis-duration";

        /// A metric's `count`, `interval` and limits do not fit together.
        ///
        /// The run ends with an error as soon as it starts. A limit may not be negative or above
        /// `count`, and a `count` above 1 needs an `interval`.
        ///
        /// ```yaml
        /// count: 2
        /// interval: 1m
        /// failureLimit: 3
        /// ```
        ANALYSIS_LIMITS = "analysis-limits";

        /// A metric has no provider, or has several.
        ///
        /// The run ends with an error as soon as it starts. Write one metric for each provider.
        ///
        /// ```yaml
        /// metrics:
        ///   - name: errors
        ///     provider: {}
        /// ```
        ANALYSIS_PROVIDER = "analysis-provider";

        /// A metric has a `{{placeholder}}` that is not among its `args`.
        ///
        /// The controller cannot resolve it, and the run ends with an error. Every `{{…}}` in a
        /// metric must be `{{args.NAME}}`. Ignore this rule for a background template that always
        /// runs beside another which declares the argument.
        ///
        /// ```yaml
        /// args: [{name: service}]
        /// metrics:
        ///   - provider:
        ///       prometheus:
        ///         query: up{job="{{args.job}}"}
        /// ```
        ANALYSIS_UNDECLARED_ARGUMENT = "analysis-undeclared-argument";

        /// A metric's `successCondition` or `failureCondition` does not compile.
        ///
        /// Every measurement ends in an error, which aborts the release. Conditions are in the Expr
        /// language, and call the measured value `result`.
        ///
        /// ```yaml
        /// successCondition: result[0] >= 95% # write 0.95
        /// ```
        ANALYSIS_CONDITION = "analysis-condition";

        /// A Datadog metric's queries, formula and settings do not fit together.
        ///
        /// Every measurement ends in an error. Give either `query` or `queries`, and a `formula` to
        /// combine several. `queries` and `aggregator` need `apiVersion: v2`, and `requestTimeout`
        /// must be a duration above zero.
        ///
        /// ```yaml
        /// datadog:
        ///   queries: {errors: "sum:errors{*}"} # needs `apiVersion: v2`
        /// ```
        ANALYSIS_DATADOG = "analysis-datadog";

        /// An experiment's template has no name or selector, repeats a name, or has negative
        /// replicas.
        ///
        /// The Experiment is stored, and then fails to create that template's ReplicaSet.
        ///
        /// ```yaml
        /// templates:
        ///   - {name: old, specRef: stable}
        ///   - {name: old, specRef: canary}
        /// ```
        EXPERIMENT_TEMPLATE = "experiment-template";

        /// An experiment step's `specRef` is neither `canary` nor `stable`.
        ///
        /// The controller cannot create the Experiment when the release reaches the step.
        ///
        /// ```yaml
        /// templates:
        ///   - {name: old, specRef: baseline} # should be `stable`
        /// ```
        EXPERIMENT_SPEC_REF = "experiment-spec-ref";

        /// The weights of an experiment step are negative, or more than all the traffic.
        ///
        /// The router is given weights that it refuses, or that leave nothing for the stable
        /// version.
        ///
        /// ```yaml
        /// templates:
        ///   - {name: old, specRef: stable, weight: 60}
        ///   - {name: new, specRef: canary, weight: 60}
        /// ```
        EXPERIMENT_WEIGHT = "experiment-weight";

        /// An experiment's `duration` is not a duration.
        ///
        /// The time never runs out, so the experiment goes on until something else ends it. Unlike
        /// a pause, it needs a unit: `s`, `m` or `h`.
        ///
        /// ```yaml
        /// duration: "300" # write 300s
        /// ```
        EXPERIMENT_DURATION = "experiment-duration";

        /// An experiment's template has `minReadySeconds` above the progress deadline.
        ///
        /// The deadline, 600 seconds by default, passes before any pod counts as available, and the
        /// experiment fails.
        ///
        /// ```yaml
        /// templates:
        ///   - {name: new, minReadySeconds: 900}
        /// ```
        EXPERIMENT_PROGRESS_DEADLINE = "experiment-progress-deadline";
    }
}

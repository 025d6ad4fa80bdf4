import { Gauge } from "@acme/gauges/example.com/v1/Gauge";
import * as v1 from "@kubemodel/kubernetes/v1";
import { findAllIssues, fromYaml, Model, validateAll } from "kubemodel";

export const plain: unknown[] = ["a: 1"].flatMap(fromYaml);
export const gauges: Gauge[] = fromYaml("", { models: [Gauge] });
export const either: (Gauge | v1.Pod)[] = fromYaml("", { models: [Gauge, v1.Pod] });
export const indexes: number[] = findAllIssues(gauges).map((issue) => issue.index);

for (const model of fromYaml("", { models: [v1, Gauge, Model] })) {
  model.validate();
  if (v1.Pod.is(model)) console.log(model.kind, model.spec?.containers);
}

// @ts-expect-error a set has no old value
validateAll(gauges, { old: {} });
// @ts-expect-error the models are of another kind
export const pods: v1.Pod[] = fromYaml("", { models: [Gauge] });

// Holds our declarations against kubernetes-models' own, which the corpus has four of.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Project } from "../project.js";
import { corpus, crdFiles } from "./corpus.js";

const project = new Project();
project.generate("@corpus/gke", crdFiles.get("gke"));

const modules = [
  "@kubemodel/argo-rollouts/argoproj.io/v1alpha1/RolloutExperimentStep",
  "@kubemodel/argo-rollouts/argoproj.io/v1alpha1/RolloutExperimentTemplate",
  "@kubemodel/autoscaler/autoscaling.k8s.io/v1/VerticalPodAutoscalerCheckpointStatus",
  "@kubemodel/gke/autoscaling.gke.io/v1beta1/MultidimPodAutoscaler",
  "@corpus/gke/autoscaling.gke.io/v1beta1/MultidimPodAutoscaler",
];

const comparison = `
  type Optional<T> = { [K in keyof T]-?: {} extends Pick<T, K> ? K : never }[keyof T];
  type Equal<A, B> = [A, B] extends [B, A] ? true : false;
  // The same fields and optionality at every depth. Ours may be more exact than any, {} or string.
  type Matches<Ours, Theirs> =
    0 extends 1 & Theirs ? true
    : [keyof Theirs] extends [never] ? true
    : [Theirs] extends [string] ? (string extends Theirs ? ([Ours] extends [string] ? true : false) : Equal<Ours, Theirs>)
    : [Theirs] extends [(infer Item)[]] ? ([Ours] extends [(infer Own)[]] ? Matches<Own, Item> : false)
    : [Theirs] extends [Function] ? Equal<[Ours] extends [Function] ? true : false, true>
    : [Theirs] extends [object] ? Equal<[keyof Ours, Optional<Ours>], [keyof Theirs, Optional<Theirs>]> extends true
      ? Equal<{ [K in keyof Theirs]-?: Matches<NonNullable<Ours[K & keyof Ours]>, NonNullable<Theirs[K]>> }[keyof Theirs], true>
      : false
    : Equal<Ours, Theirs>;
  const notAlwaysTrue: Matches<{ a?: number }, { a: number }> | Matches<{ a: { b: 1 } }, { a: { c: 1 } }> = false;
  const _: Equal<typeof notAlwaysTrue, false> = true;
`;

function exportedNames(declarations) {
  const declared = declarations.matchAll(
    /^export (?:declare )?(?:interface|class|type|namespace) (\w+)/gm,
  );
  const aliased = (declarations.match(/^export type \{.*\}/m)?.[0] ?? "").matchAll(/ as (\w+)/g);
  return [...new Set([...declared, ...aliased].map(([, name]) => name))].sort();
}

for (const module of modules) {
  const name = module.split("/").at(-1);
  test(`${module} has the shape that kubernetes-models gives it`, () => {
    const theirs = readFileSync(join(corpus, `shapes/${name}.d.ts.txt`), "utf8");
    const ours = readFileSync(join(project.folder, "node_modules", `${module}.d.ts`), "utf8");
    assert.deepEqual(exportedNames(ours), exportedNames(theirs));
    const moved = theirs
      .replaceAll("@kubernetes-models/base", "kubemodel")
      .replaceAll("@kubernetes-models/apimachinery", "@kubemodel/kubernetes/apimachinery")
      .replace(/"\.\/(\w+)\.js"/g, `"${dirname(module)}/$1"`);
    project.write("theirs.d.ts", moved);
    const check = `
      import type * as ours from "${module}";
      import type * as theirs from "./theirs.js";
      ${comparison}
      const fields: Matches<ours.I${name}, theirs.I${name}> = true;
      const instance: Matches<ours.${name}, theirs.${name}> = true;
      const statics: Equal<keyof typeof ours.${name}, keyof typeof theirs.${name}> = true;`;
    assert.equal(project.typeErrors([project.write("check.ts", check)]), "");
  });
}

// The command line and TypeScript give one verdict on each single object, for the same release.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { mutated, seededRandom } from "./mutations.js";
import { cli, Project, root } from "./project.js";

const SEED = Number(process.env.KUBEMODEL_SEED ?? 1);
const CASES = Number(process.env.KUBEMODEL_CASES ?? 150);

const crds = join(root, "examples/crds");
const project = new Project();
project.generate("@acme/models", [crds]);
const { Model, findIssues, fromYaml } = await project.import("kubemodel");
const { Backup } = await project.import("@acme/models/example.com/v1");
const classes = await Promise.all(
  ["kubernetes", "argo-rollouts", "autoscaler", "gke"].map((name) =>
    project.import(`@kubemodel/${name}`),
  ),
);

const examples = ["autoscalers", "crds", "manifests", "mistakes", "rollouts"]
  .map((name) => join(root, "examples", name))
  .flatMap((folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")))
  .flatMap((text) => fromYaml(text, { models: [...classes, Backup, Model] }));
const destination = { bucket: "copies" };
const spec = { schedule: "0 3 * * *", destination, retention: { min: 3, max: 9 } };
examples.push(new Backup({ metadata: { name: "nightly" }, spec }));

/** For these, TypeScript keeps the origin, path and reason that its first release gave. */
const TYPE_RULES = ["missing-type", "missing-schema", "removed-api", "unserved-api"];

function summary(issues) {
  const lines = issues.map(({ severity, rule, origin, path, reason }) =>
    [severity, rule, ...(TYPE_RULES.includes(rule) ? [] : [origin, path, reason])].join(" "),
  );
  return lines.sort();
}

/** Each object has a run of its own, so that no other is its neighbour. */
function commandLineIssues(object, release) {
  const file = project.write("object.json", JSON.stringify(object));
  const flags = ["--literal", "--output=json", `--kubernetes-version=${release}`];
  const schemas = Backup.is(object) ? [`--crd=${crds}`] : [];
  const run = project.attempt(cli, ["validate", basename(file), ...flags, ...schemas]);
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  const issues = JSON.parse(run.stdout).resources.flatMap((resource) => resource.issues ?? []);
  return { isValid: run.status === 0, issues: summary(issues) };
}

function libraryIssues(value, kubernetesVersion) {
  const issues = findIssues(value, { kubernetesVersion });
  return { isValid: issues.every((it) => it.severity !== "error"), issues: summary(issues) };
}

for (const [offset, release] of ["1.31", "1.34", "1.37"].entries()) {
  test(`the command line and TypeScript agree on changed examples for ${release}`, () => {
    const random = seededRandom(SEED * 3 + offset);
    const rules = new Set();
    for (let index = 0; index < CASES; index++) {
      const example = examples[index % examples.length];
      const object = mutated(example.toJSON(), random);
      const expected = commandLineIssues(object, release);
      const Kind = example.constructor;
      // The plain object of a generated kind has no schema, and a class refuses another kind.
      const values = Backup.is(object) ? [] : [object];
      if (Kind.is?.(object)) values.push(new Kind(object));
      for (const value of values) {
        const message = `seed ${SEED}, case ${index}: ${JSON.stringify(object)}`;
        assert.deepEqual({ ...libraryIssues(value, release), message }, { ...expected, message });
      }
      for (const issue of expected.issues) rules.add(issue.split(" ")[1]);
      if (expected.isValid) rules.add("valid");
    }
    for (const rule of ["valid", "invalid", "unknown-field", "missing-type", "missing-schema"]) {
      assert.ok(rules.has(rule), `no case was ${rule}`);
    }
  });
}

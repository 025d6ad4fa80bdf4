import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { cli, Project } from "../project.js";
import { crdFiles, verdicts } from "./corpus.js";

const project = new Project();
const summary = (issues) =>
  issues.map(({ path, reason, origin }) => `${origin} ${path} ${reason}`).sort();

for (const name of ["kubernetes", "argo-rollouts", "gateway-api"]) {
  test(`validate() agrees with the command line on the recorded cases of ${name}`, async (t) => {
    const objects = verdicts(name).map(({ object }) => object);
    const crds = crdFiles.get(name) ?? [];
    if (crds.length > 0) project.generate(`@corpus/${name}`, crds);
    const expected = commandLineErrors(name, objects, crds);
    const classes = new Map();
    for (const [index, object] of objects.entries()) {
      const path = `${object.apiVersion}/${object.kind}`;
      if (!classes.has(path)) {
        const found = project
          .import(`@kubemodel/kubernetes/${path}`)
          .catch(() => project.import(`@corpus/${name}/${path}`));
        classes.set(path, (await found)[object.kind]);
      }
      const Kind = classes.get(path);
      assert.deepEqual(
        summary(errorsOf(new Kind(object))),
        summary(expected[index]),
        `case ${index}`,
      );
    }
    t.diagnostic(`${objects.length} cases agree`);
  });
}

function errorsOf(model) {
  try {
    model.validate();
    return [];
  } catch (error) {
    if (!error.errors) throw error;
    return error.errors;
  }
}

function commandLineErrors(name, objects, crds) {
  // A Rollout runs apart from the rest, or it would be held against the Services of other cases.
  const folderOf = (object) => (object.kind === "Rollout" ? `${name}-rollouts` : name);
  const folders = new Set(objects.map(folderOf));
  for (const folder of folders) mkdirSync(join(project.folder, folder));
  for (const [index, object] of objects.entries()) {
    project.write(`${folderOf(object)}/${index}.json`, JSON.stringify(object));
  }
  // Nothing fills in variables between a model and the server.
  const flags = ["--literal", "--output=json", ...crds.map((file) => `--crd=${file}`)];
  const options = { cwd: project.folder, maxBuffer: 2 ** 30 };
  const errors = [];
  for (const folder of folders) {
    const { stdout } = spawnSync(cli, ["validate", folder, ...flags], options);
    for (const { file, issues } of JSON.parse(stdout).resources) {
      errors[Number(basename(file, ".json"))] = issues.filter((it) => it.severity === "error");
    }
  }
  return errors;
}

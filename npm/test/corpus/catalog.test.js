// Packages of the catalog, which `.ci/run corpus` packs with the corpus as the mirror.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project, root, tarball } from "../project.js";

const NAMES = ["argo-rollouts", "autoscaler", "gke", "keda"];

const bundled = new Project();
const project = new Project();
project.install(
  NAMES.map((name) => tarball(`@kubemodel/${name}`, join(root, "target/npm-catalog"))),
);
const read = (path) => readFileSync(join(project.folder, "node_modules/@kubemodel", path), "utf8");

/** The dotted path of every class in a module, at any depth. */
function classes(module) {
  return Object.entries(module).flatMap(([name, member]) =>
    typeof member === "function" ? name : classes(member).map((path) => `${name}.${path}`),
  );
}

test("a family that is packed with its package keeps every class", async () => {
  for (const name of ["argo-rollouts", "autoscaler", "gke"]) {
    const all = new Set(classes(await project.import(`@kubemodel/${name}`)));
    const own = classes(await bundled.import(`@kubemodel/${name}`));
    assert.notEqual(own.length, 0);
    assert.deepEqual(
      own.filter((path) => !all.has(path)),
      [],
    );
  }
});

test("gke has its package's other kinds, and Config Connector's", async () => {
  const { BackendConfig } = await project.import("@kubemodel/gke/cloud.google.com/v1");
  assert.throws(() => new BackendConfig({ spec: { timeoutSec: "" } }).validate(), /timeoutSec/);
  const { PubSubTopic } = await project.import(
    "@kubemodel/gke/pubsub.cnrm.cloud.google.com/v1beta1",
  );
  new PubSubTopic({ metadata: { name: "orders" }, spec: {} }).validate();
});

test("a package is under its upstream's licence", () => {
  assert.equal(JSON.parse(read("keda/package.json")).license, "Apache-2.0");
  assert.match(read("keda/LICENSE"), /kedacore\/keda\/tree\/[0-9a-f]{40}\n.*Apache License/s);
  assert.equal(JSON.parse(read("gke/package.json")).license, "Apache-2.0 AND MIT");
});

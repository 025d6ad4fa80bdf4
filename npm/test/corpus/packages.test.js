import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Project } from "../project.js";
import { corpus, crdFiles } from "./corpus.js";

test("every package loads, and passes tsc --strict", async () => {
  const project = new Project();
  const sources = [...crdFiles, ["awkward", [join(corpus, "crds/awkward")]]];
  for (const [name, files] of sources) project.generate(`@corpus/${name}`, files);
  const ready = ["kubernetes", "argo-rollouts", "autoscaler", "gke"].map(
    (name) => `@kubemodel/${name}`,
  );
  const names = [...ready, ...sources.map(([name]) => `@corpus/${name}`)];
  for (const name of names) assert.notDeepEqual(Object.keys(await project.import(name)), [], name);
  const imports = names.map((name, index) => `export * as package${index} from "${name}";\n`);
  assert.equal(project.typeErrors([project.write("all.ts", imports.join(""))]), "");
});

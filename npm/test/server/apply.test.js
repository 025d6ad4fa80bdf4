// Needs a server: `cargo xtask with-server npm --prefix npm run test:server`.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { KubeConfig, NetworkingV1Api } from "@kubernetes/client-node";
import { Project, root } from "../project.js";

const kubeconfig = process.env.KUBEMODEL_TEST_KUBECONFIG;
assert.ok(kubeconfig, "run this under `cargo xtask with-server`");
const config = new KubeConfig();
config.loadFromFile(kubeconfig);
const api = config.makeApiClient(NetworkingV1Api);
const namespace = "default";

const project = new Project();
project.options.env = { ...process.env, KUBECONFIG: kubeconfig };
for (const scope of ["@kubernetes", "@types"]) {
  const installed = join(root, "npm/test/node_modules", scope);
  symlinkSync(installed, join(project.folder, "node_modules", scope));
}

test("the client's typed calls drop `from`, as the manual warns", async () => {
  const { NetworkPolicy } = await project.import("@kubemodel/kubernetes/networking.k8s.io/v1");
  const spec = { podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }] };
  const body = new NetworkPolicy({ metadata: { name: "typed" }, spec });
  const stored = await api.createNamespacedNetworkPolicy({ namespace, body });
  assert.equal(stored.spec.ingress[0]._from, undefined);
});

test("the example compiles, and applies an object whole, also a second time", async () => {
  project.write("apply.ts", readFileSync(join(root, "examples/typescript/apply.ts")));
  const options = { noEmit: false, skipLibCheck: true, types: ["node"] };
  assert.equal(project.typeErrors(["apply.ts"], options), "");
  for (const _ of ["create", "update"]) project.run(process.execPath, ["apply.js"]);
  const stored = await api.readNamespacedNetworkPolicy({ namespace, name: "web" });
  assert.deepEqual(stored.spec.ingress[0]._from[0].podSelector.matchLabels, { app: "gateway" });
  assert.equal(stored.metadata.managedFields[0].manager, "shop");
});

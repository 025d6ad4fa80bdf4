// Measures the packed packages beside kubernetes-models: node bench/peer.js FOLDER
// FOLDER is a project that has both installed.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const [folder] = process.argv.slice(2);
const RUNS = 9;

const contestants = {
  kubemodel: { models: "@kubemodel/kubernetes", packages: ["kubemodel", "@kubemodel/kubernetes"] },
  "kubernetes-models": {
    models: "kubernetes-models",
    packages: [
      "kubernetes-models",
      ...["apimachinery", "base", "validate"].map((name) => `@kubernetes-models/${name}`),
      "ajv",
    ],
  },
};

const program = (models) => `
  const labels = { app: "web" };
  const container = {
    name: "web", image: "web:1", ports: [{ name: "http", containerPort: 80 }],
    env: [{ name: "MODE", value: "live" }], resources: { limits: { memory: "1Gi" } },
  };
  const start = performance.now();
  const { Deployment } = await import("${models}/apps/v1/Deployment");
  const imported = performance.now();
  const deployment = new Deployment({
    metadata: { name: "web", labels },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [container] } } },
  });
  deployment.validate();
  const validated = performance.now();
  let count = 0;
  for (; performance.now() < validated + 1000; count++) deployment.validate();
  console.log(JSON.stringify([imported - start, validated - imported, count]));`;

function bytesIn(path) {
  const sizes = readdirSync(path, { recursive: true }).map((name) => statSync(join(path, name)));
  return sizes.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

const rows = {};
for (const [name, { models, packages }] of Object.entries(contestants)) {
  const args = ["--input-type=module", "--eval", program(models)];
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" })),
  );
  const column = (index) => Math.round(median(runs.map((run) => run[index])));
  const bytes = packages.reduce(
    (sum, name) => sum + bytesIn(join(folder, "node_modules", name)),
    0,
  );
  rows[name] = {
    "installed, MB": Number((bytes / 1e6).toFixed(1)),
    "import, ms": column(0),
    "first validation, ms": column(1),
    "validations a second": column(2),
  };
}
console.table(rows);

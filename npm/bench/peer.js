// Measures the packed packages beside kubernetes-models: node bench/peer.js FOLDER
// FOLDER is a project that has both installed.
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

const [folder] = process.argv.slice(2);
const RUNS = 9;

const contestants = {
  kubemodel: {
    models: "@kubemodel/kubernetes",
    packages: ["kubemodel", "@kubemodel/kubernetes"],
    forBundles: 'import "kubemodel/embed";',
  },
  "kubernetes-models": {
    models: "kubernetes-models",
    packages: [
      "kubernetes-models",
      ...["apimachinery", "base", "validate"].map((name) => `@kubernetes-models/${name}`),
      "ajv",
    ],
    forBundles: "",
  },
};

const build = `
  function build(name) {
    const labels = { app: name };
    const container = {
      name, image: "web:1", ports: [{ name: "http", containerPort: 80 }],
      env: [{ name: "MODE", value: "live" }], resources: { limits: { memory: "1Gi" } },
    };
    return new Deployment({
      metadata: { name, labels },
      spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [container] } } },
    });
  }`;

const phases = (models) => `${build}
  const start = performance.now();
  const { Deployment } = await import("${models}/apps/v1/Deployment");
  const imported = performance.now();
  const deployment = build("web");
  deployment.validate();
  const validated = performance.now();
  function inOneSecond() {
    let count = 0;
    for (const end = performance.now() + 1000; performance.now() < end; count++) deployment.validate();
    return count;
  }
  console.log(JSON.stringify([imported - start, validated - imported, inOneSecond(), inOneSecond()]));`;

const script = (models) => `${build}
  import { Deployment } from "${models}/apps/v1/Deployment";
  for (let number = 0; number < 2000; number++) build("web-" + number).validate();`;

function run(program) {
  const args = ["--input-type=module", "--eval", program];
  const start = performance.now();
  const output = execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  return { output, milliseconds: performance.now() - start };
}

function bytesIn(name) {
  const path = join(folder, "node_modules", name);
  const sizes = readdirSync(path, { recursive: true }).map((name) => statSync(join(path, name)));
  return sizes.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

function bundledBytes(contents) {
  const stdin = { contents, resolveDir: resolve(folder) };
  return buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles[0].contents
    .length;
}

function median(values) {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]);
}

const megabytes = (bytes) => Number((bytes / 1e6).toFixed(2));

// In turns, so that a change in the machine's load falls on both.
const rounds = Array.from({ length: RUNS }, () =>
  Object.values(contestants).map(({ models }) => [
    ...JSON.parse(run(phases(models)).output),
    run(script(models)).milliseconds,
  ]),
);
const rows = Object.entries(contestants).map(([name, { models, packages, forBundles }], side) => {
  const column = (index) => median(rounds.map((round) => round[side][index]));
  const row = {
    "installed, MB": megabytes(packages.map(bytesIn).reduce((sum, bytes) => sum + bytes)),
    "bundle, MB": megabytes(bundledBytes(forBundles + script(models))),
    "import, ms": column(0),
    "first validation, ms": column(1),
    "in the first second": column(2),
    "in the next": column(3),
    "2,000 Deployments, ms": column(4),
  };
  return [name, row];
});
console.table(Object.fromEntries(rows));

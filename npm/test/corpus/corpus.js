import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

assert.ok(process.env.KUBEMODEL_CORPUS, "KUBEMODEL_CORPUS must name the corpus folder");
export const corpus = resolve(process.env.KUBEMODEL_CORPUS);

const { packages } = JSON.parse(readFileSync(join(corpus, "upstream/index.json"), "utf8"));

/** The CRD files of each package, by its name. */
export const crdFiles = new Map(
  packages.map(({ name, sources }) => [
    name,
    sources.flatMap(({ repo, commit, files }) =>
      files.map(({ path }) => join(corpus, "upstream", repo, commit, path)),
    ),
  ]),
);

/** Generates the catalog's package `name`, with upstream's type names, as `@corpus/NAME`. */
export function generatePackage(project, name) {
  project.options.env = {
    ...process.env,
    KUBEMODEL_MIRROR: join(corpus, "upstream"),
    KUBEMODEL_CACHE: join(project.folder, "cache"),
  };
  const source = name === "awkward" ? join(corpus, "crds/awkward") : `--package=${name}`;
  project.generate(`@corpus/${name}`, [source]);
}

/** The recorded answers of the API server on the manifests of the package `name`. */
export function verdicts(name) {
  const file = join(corpus, `verdicts/${name}.jsonl.gz`);
  const lines = gunzipSync(readFileSync(file)).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

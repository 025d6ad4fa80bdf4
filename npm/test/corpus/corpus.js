import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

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

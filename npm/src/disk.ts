interface Host {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(file: URL): BufferSource } };
}

const ADVICE =
  'kubemodel cannot read its validator from disk here: add `import "kubemodel/embed";` to the ' +
  "program, or call loadValidator() first";

/** The validator, from the file beside this one. */
export function readBinary(): BufferSource {
  // An import of `node:fs` would stop the models from loading in a browser.
  const files = (globalThis as Host).process?.getBuiltinModule?.("node:fs");
  if (!files) throw new Error(ADVICE);
  try {
    // Bundlers copy the file that `new URL("…", import.meta.url)` names, wanted or not.
    const file = import.meta.url.replace(/[^/]*$/, "kubemodel.wasm");
    return files.readFileSync(new URL(file));
  } catch (cause) {
    throw new Error(ADVICE, { cause });
  }
}

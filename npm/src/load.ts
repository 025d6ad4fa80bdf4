import { start } from "./engine.js";

/**
 * Loads the validator from the file `kubemodel/kubemodel.wasm`, for a page that serves it apart
 * from its bundle. `import "kubemodel/embed"` puts it in the bundle instead.
 *
 * @param binary The file's bytes, a `Response` with them, a `WebAssembly.Module`, or a promise of
 * one of these. Their types are not named here, so that a program needs no DOM declarations.
 */
export async function loadValidator(binary: object): Promise<void> {
  const given = await binary;
  if (given instanceof WebAssembly.Module) return start(given);
  const bytes = isResponse(given) ? await bodyOf(given) : (given as BufferSource);
  return start(await WebAssembly.compile(bytes));
}

function isResponse(value: object): value is Response {
  return typeof (value as Partial<Response> | undefined)?.arrayBuffer === "function";
}

function bodyOf(response: Response): Promise<ArrayBuffer> {
  if (response.ok === false) {
    throw new Error(`cannot load the validator from ${response.url}: status ${response.status}`);
  }
  return response.arrayBuffer();
}

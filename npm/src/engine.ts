interface Exports {
  memory: WebAssembly.Memory;
  reserve(capacity: number): number;
  answer(length: number): number;
  reply(): number;
}

interface Host {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(file: URL): BufferSource } };
}

/** UTF-8 takes at most three bytes for each unit of a JavaScript string. */
const BYTES_PER_UNIT = 3;

let compiled: WebAssembly.Module | undefined;
let running: Engine | undefined;

/** A running copy of the validator. */
export class Engine {
  /** The number that this copy gave each schema that it has been sent. */
  readonly schemas: WeakMap<object, number> = new WeakMap();
  readonly #exports: Exports;
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder();

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
  }

  ask(request: unknown, body: string): unknown {
    const reply: { Ok?: unknown; Err?: string } = JSON.parse(
      this.#exchange(`${JSON.stringify(request)}\n${body}`),
    );
    if (reply.Err !== undefined) throw new Error(reply.Err);
    return reply.Ok;
  }

  #exchange(request: string): string {
    const { memory, reserve, answer, reply } = this.#exports;
    // Addresses arrive signed, and memory may move with every call.
    const view = (address: number, length: number): Uint8Array =>
      new Uint8Array(memory.buffer, address >>> 0, length);
    try {
      const capacity = request.length * BYTES_PER_UNIT;
      const { written } = this.#encoder.encodeInto(request, view(reserve(capacity), capacity));
      const length = answer(written);
      return this.#decoder.decode(view(reply(), length));
    } catch (error) {
      // After a trap, such as running out of memory, this copy cannot be trusted.
      running = undefined;
      throw error;
    }
  }
}

/** The validator, which is read from disk on first use. */
export function engine(): Engine {
  compiled ??= new WebAssembly.Module(readBinary());
  running ??= new Engine(new WebAssembly.Instance(compiled));
  return running;
}

/**
 * Loads the validator where it cannot be read from beside this file, as in a browser or a bundle.
 * `binary` is the file `kubemodel/kubemodel.wasm`.
 */
export async function loadValidator(
  binary: BufferSource | WebAssembly.Module | Response | Promise<Response>,
): Promise<void> {
  const given = await binary;
  const bytes = given instanceof Response ? await given.arrayBuffer() : given;
  compiled =
    bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(bytes as BufferSource);
  running = new Engine(await WebAssembly.instantiate(compiled));
}

function readBinary(): BufferSource {
  const advice = "kubemodel cannot read its validator here: call loadValidator() first";
  // An import of `node:fs` would stop the models from loading in a browser.
  const files = (globalThis as Host).process?.getBuiltinModule?.("node:fs");
  if (!files) throw new Error(advice);
  try {
    return files.readFileSync(new URL("kubemodel.wasm", import.meta.url));
  } catch (cause) {
    throw new Error(advice, { cause });
  }
}

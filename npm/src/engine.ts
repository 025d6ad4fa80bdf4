import { readBinary } from "./disk.js";

/** What `crates/wasm` exports. */
interface Exports {
  memory: WebAssembly.Memory;
  reserve(capacity: number): number;
  answer(length: number): number;
  reply(): number;
}

/** UTF-8 takes at most three bytes for each unit of a JavaScript string. */
const BYTES_PER_UNIT = 3;

let binary: () => BufferSource = readBinary;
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

/** The validator, which is compiled on first use. */
export function engine(): Engine {
  compiled ??= new WebAssembly.Module(binary());
  running ??= new Engine(new WebAssembly.Instance(compiled));
  return running;
}

/** Takes the validator from `source` instead of the disk, when it is first needed. */
export function setBinary(source: () => BufferSource): void {
  binary = source;
}

/** Starts the validator from a module that is compiled already. */
export async function start(module: WebAssembly.Module): Promise<void> {
  running = new Engine(await WebAssembly.instantiate(module));
  compiled = module;
}

import { stringify } from "./data.js";
import { engine } from "./engine.js";
import { title } from "./issue.js";
import type { TypeMeta } from "./meta.js";
import { Model } from "./model.js";

/** How to turn the objects of a text into models. */
export interface FromYamlOptions<Source extends object = object> {
  /**
   * Classes, and modules that export classes at any depth, such as a version or a whole package.
   * Of two for one kind, the later is used. `Model` itself takes every other kind.
   */
  models: readonly Source[];
}

/** What a class makes, or any of the classes in a module. */
export type ModelOf<Source> = Source extends TypeMeta & (new () => infer Instance)
  ? Instance
  : Model<unknown> & TypeMeta;

type KindClass = new (data: unknown) => unknown;

/**
 * The objects in YAML or JSON, each as an instance of its class in `models`. An object without a
 * class is an error, since nothing would validate it.
 *
 * @example
 * for (const model of fromYaml(text, { models: [Deployment, Service] })) model.validate();
 */
export function fromYaml<Source extends object>(
  text: string,
  options: FromYamlOptions<Source>,
): ModelOf<Source>[];
/**
 * The objects in YAML or JSON, read as kubectl reads them: `yes` is true, `0644` is octal, and a
 * `List` gives its items. Narrow each with a kind's guard, such as `Deployment.is`.
 */
export function fromYaml(text: string): unknown[];
export function fromYaml(text: string, options?: FromYamlOptions): unknown[] {
  const objects = engine().ask("readYaml", text) as unknown[];
  // `texts.flatMap(fromYaml)` passes an index here.
  if (typeof options !== "object") return objects;
  if (!Array.isArray(options?.models)) {
    throw new TypeError("give fromYaml its classes as in `{ models: [Deployment, Service] }`");
  }
  const classes = new Map<string, KindClass>();
  for (const source of options.models) addClasses(source, classes);
  const fallback = options.models.includes(Model) ? (Model as KindClass) : undefined;
  return objects.map((object, index) => {
    const { apiVersion, kind } = Object(object);
    const place = `object ${index + 1}${title(object) ? ` (${title(object)})` : ""}`;
    if (typeof apiVersion !== "string" || typeof kind !== "string") {
      throw new Error(`${place} needs an apiVersion and a kind`);
    }
    const Kind = classes.get(`${apiVersion} ${kind}`) ?? fallback;
    if (!Kind) throw new Error(`${place}: \`models\` has no class for ${apiVersion} ${kind}`);
    return new Kind(object);
  });
}

function addClasses(source: unknown, classes: Map<string, KindClass>): void {
  if (typeof source === "function") {
    const { apiVersion, kind } = source as Partial<TypeMeta>;
    if (apiVersion && kind) classes.set(`${apiVersion} ${kind}`, source as KindClass);
  } else if (typeof source === "object" && source !== null) {
    for (const member of Object.values(source)) addClasses(member, classes);
  }
}

/**
 * Models or plain objects, or arrays of them, as a stream of YAML documents that kubectl reads
 * back the same.
 */
export function toYaml(...objects: (object | readonly object[])[]): string {
  const documents = objects.flat().map((object) => engine().ask("writeYaml", stringify(object)));
  return documents.join("---\n");
}

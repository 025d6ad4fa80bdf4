import { engine } from "./engine.js";
import type { Issue } from "./issue.js";
import { type EmbeddedSchema, schemaNumber } from "./schema.js";

/** A format as Ajv's `addFormat` takes it. `true` accepts every value. */
export type Format = true | { type: "string"; validate(text: string): boolean };

/** The string formats that the API server checks in a custom resource. */
const CHECKED =
  "bsonobjectid byte cidr creditcard date date-time duration email hexcolor hostname ipv4 ipv6 " +
  "isbn isbn10 isbn13 mac rgbcolor ssn uri uuid uuid3 uuid4 uuid5";
const UNCHECKED = "binary double float int32 int64 password string";

const QUANTITY = { builtIn: "io.k8s.apimachinery.pkg.api.resource.Quantity" };

/** Not public API: `formats` of `@kubemodel/validate`, each judged as the server judges it. */
export function __formats(): Record<string, Format> {
  const formats: Record<string, Format> = { quantity: { type: "string", validate: isQuantity } };
  for (const format of CHECKED.split(" ")) {
    const schema = { part: JSON.stringify({ type: "string", format }) };
    formats[format] = { type: "string", validate: (text) => matches(schema, text) };
  }
  for (const format of UNCHECKED.split(" ")) formats[format] = true;
  return formats;
}

/** A built-in field is trimmed before it is parsed, but the spaces are no part of the format. */
function isQuantity(text: string): boolean {
  return text === text.trim() && matches(QUANTITY, text);
}

function matches(kubemodelSchema: EmbeddedSchema, text: string): boolean {
  const schema = schemaNumber(engine(), { kubemodelSchema });
  const request = { validate: { values: [{ schema }] } };
  return (engine().ask(request, JSON.stringify(text)) as Issue[][]).flat().length === 0;
}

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

/** Not public API: `formats` of `@kubemodel/validate`, each judged as the server judges it. */
export function __formats(): Record<string, Format> {
  const formats: Record<string, Format> = {
    quantity: formatOf({ builtIn: "io.k8s.apimachinery.pkg.api.resource.Quantity" }),
  };
  for (const format of CHECKED.split(" ")) {
    formats[format] = formatOf({ part: JSON.stringify({ type: "string", format }) });
  }
  for (const format of UNCHECKED.split(" ")) formats[format] = true;
  return formats;
}

function formatOf(kubemodelSchema: EmbeddedSchema): Format {
  const validate = (text: string): boolean => {
    const schema = schemaNumber(engine(), { kubemodelSchema });
    const request = { validate: { values: [{ schema }] } };
    return (engine().ask(request, JSON.stringify(text)) as Issue[][]).flat().length === 0;
  };
  return { type: "string", validate };
}

/** One thing that is wrong with a value. */
export interface Issue {
  /** The id of the check that found it, such as `unknown-field`. `kubemodel rules ID` explains it. */
  readonly rule: string;
  /** Where it is in the value, as a JSON pointer: `/spec/ports/0/name`. */
  readonly instancePath: string;
  /** The JSON Schema keyword that comes nearest to `reason`, or `rule`. */
  readonly keyword: string;
  /** What is wrong, as a phrase that follows the path. */
  readonly message: string;
  /** A suggested fix. */
  readonly hint?: string;
  /** The field as the API server names it: `spec.ports[0].name`. */
  readonly path: string;
  /** The server's word for this sort of fault, such as `Required` or `Invalid`. */
  readonly reason: string;
  /** Who would object: the API server, a controller, or kubemodel about the value itself. */
  readonly origin: "server" | "controller" | "input";
  /** Only an error makes the value invalid. */
  readonly severity: "error" | "warning";
  /** In a set of objects, the position of the one that it is about. */
  readonly index?: number;
}

/** An issue that a program makes itself, which need not have a rule. */
type OwnIssue = Omit<Issue, "rule"> & { readonly rule?: string };

/** What `validate()` throws. */
export class ValidationError extends Error {
  override readonly name: string = "ValidationError";
  /** Every error that was found. */
  readonly errors: Issue[];

  /** `subject` is what they were found in, such as `Deployment shop/web`. */
  constructor(errors: OwnIssue[], subject = "The value", message = summary(subject, errors)) {
    super(message);
    this.errors = errors.map((error) => ({ rule: "invalid", ...error }));
  }

  /** With `validation`, marks the error as one of Ajv's, so that Kosko lists each of `errors`. */
  get ajv(): true {
    return true;
  }

  /** See `ajv`. */
  get validation(): true {
    return true;
  }
}

/** A heading that names `subject`, and a line for each error. */
export function summary(subject: string, errors: readonly OwnIssue[]): string {
  const lines = errors.map(
    ({ path, message, hint }) => `${path ? `${path}: ` : ""}${message}${hint ? `; ${hint}` : ""}`,
  );
  return [`${subject} is invalid:`, ...lines].join("\n  ");
}

/** The kind and the name of an object, as in `Deployment shop/web`. */
export function title(value: unknown): string | undefined {
  const { kind, metadata } = Object(value);
  const name = [metadata?.namespace, metadata?.name].filter(Boolean).join("/");
  return typeof kind === "string" && metadata ? `${kind} ${name}`.trim() : undefined;
}

/** The keys that lead to a field, as the server writes them: `spec.ports[0].name`. */
export function fieldPath(keys: readonly (string | number)[]): string {
  const steps = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return steps.join("").replace(/^\./, "");
}

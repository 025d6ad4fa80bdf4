/** One thing that is wrong with a value. */
export interface Issue {
  /** Where it is in the value, as a JSON pointer: `/spec/ports/0/name`. */
  readonly instancePath: string;
  /** The JSON Schema keyword that comes nearest to `reason`, or `rule`. */
  readonly keyword: string;
  /** What is wrong, as a phrase that follows the path. */
  readonly message: string;
  /** What may mend it. */
  readonly hint?: string;
  /** The field as the API server names it: `spec.ports[0].name`. */
  readonly path: string;
  /** The server's word for this sort of fault, such as `Required` or `Invalid`. */
  readonly reason: string;
  /** Who would object: the API server, a controller, or kubemodel about the value itself. */
  readonly origin: "server" | "controller" | "input";
  /** Only an error makes the value invalid. */
  readonly severity: "error" | "warning";
}

/** What `validate()` throws. */
export class ValidationError extends Error {
  override readonly name: string = "ValidationError";
  /** Every error that was found. */
  readonly errors: Issue[];

  /** `subject` is what they were found in, such as `Deployment shop/web`. */
  constructor(errors: Issue[], subject = "The value") {
    super([`${subject} is invalid:`, ...errors.map(describe)].join("\n  "));
    this.errors = errors;
  }
}

function describe({ path, message, hint }: Issue): string {
  return `${path ? `${path}: ` : ""}${message}${hint ? `; ${hint}` : ""}`;
}

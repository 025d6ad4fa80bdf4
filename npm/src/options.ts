/** Which verdict to give. */
export interface Settings {
  /** The release of the server to answer for, such as `"1.33"`. */
  kubernetesVersion?: string | undefined;
  /** That server's `--feature-gates`, such as `"HPAScaleToZero=true"`. */
  featureGates?: string | undefined;
  /** That server's `--runtime-config`, such as `"storage.k8s.io/v1beta1=true"`. */
  runtimeConfig?: string | undefined;
  /** How objects reach the server: by `kubectl apply`, by server-side apply, or by default as they are. */
  apply?: "client" | "server" | "replace" | undefined;
  /** Who applies on the server's side, to find conflicts with the `managedFields` of `old`. */
  fieldManager?: string | undefined;
  /** Whether to add what the controllers of the bundled families would say. True by default. */
  controllerRules?: boolean | undefined;
  /** Whether to run the Pod Security labels, LimitRanges and admission policies that are among the values. */
  admission?: boolean | undefined;
  /** The Pod Security level of the namespaces that are not among the values. It turns `admission` on. */
  podSecurity?: "privileged" | "baseline" | "restricted" | undefined;
  /** Whether to warn of selectors, ports, keys and names that cannot work among the values. */
  references?: boolean | undefined;
}

/** How to judge one value. What is left out is as {@link configure} set it. */
export interface ValidateOptions extends Settings {
  /** The value as it is stored now or was applied before, to judge an update rather than a create. */
  old?: object | undefined;
}

/** The type of each setting, and what an error asks for. */
const TYPES: Record<keyof Settings, [type: string, wanted: string]> = {
  // As a number, 1.40 would be 1.4.
  kubernetesVersion: ["string", 'a string, such as "1.34"'],
  featureGates: ["string", 'a string, such as "HPAScaleToZero=true"'],
  runtimeConfig: ["string", 'a string, such as "api/beta=true"'],
  apply: ["string", '"client", "server" or "replace"'],
  fieldManager: ["string", "a string"],
  controllerRules: ["boolean", "true or false"],
  admission: ["boolean", "true or false"],
  podSecurity: ["string", '"privileged", "baseline" or "restricted"'],
  references: ["boolean", "true or false"],
};
const NAMES = Object.keys(TYPES) as (keyof Settings)[];

let configured: Settings = {};

/**
 * Sets the defaults for every later validation in this program, also for those that a framework
 * starts. It changes only the settings that it is given, and `undefined` resets one.
 *
 * @example
 * configure({ kubernetesVersion: "1.33" });
 */
export function configure(settings: Settings): void {
  const unknown = Object.keys({ ...settings }).find((name) => !Object.hasOwn(TYPES, name));
  if (unknown !== undefined) {
    const known = `the settings are ${NAMES.join(", ")}`;
    throw new TypeError(`there is no setting named ${unknown}: ${known}`);
  }
  configured = checked({ ...configured, ...settings });
}

/** The settings of one call, completed with the program's. */
export function withDefaults(settings: Settings): Settings {
  const given = NAMES.filter((name) => settings[name] != null);
  if (given.length === 0) return configured;
  const own = Object.fromEntries(given.map((name) => [name, settings[name]]));
  return checked({ ...configured, ...own });
}

function checked(settings: Settings): Settings {
  for (const name of NAMES) {
    const [type, wanted] = TYPES[name];
    const value = settings[name] ?? undefined;
    if (value !== undefined && typeof value !== type) {
      throw new TypeError(`${name} must be ${wanted}`);
    }
  }
  return settings;
}

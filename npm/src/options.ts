/** Which verdict to give. */
export interface Settings {
  /** The release of the server to answer for, such as `"1.33"`. */
  kubernetesVersion?: string | undefined;
  /** Whether to add what the controllers of the bundled families would say. True by default. */
  controllerRules?: boolean | undefined;
}

/** How to judge one value. What is left out is as {@link configure} set it. */
export interface ValidateOptions extends Settings {
  /** The value as it is stored now, to judge an update from it rather than a create. */
  old?: object | undefined;
}

let configured: Settings = {};

/**
 * Sets the defaults for every later validation in this program, also for those that a framework
 * starts. It changes only the settings that it is given, and `undefined` resets one.
 *
 * @example
 * configure({ kubernetesVersion: "1.33" });
 */
export function configure(settings: Settings): void {
  const { kubernetesVersion, controllerRules, ...rest } = { ...configured, ...settings };
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    const known = "the settings are kubernetesVersion and controllerRules";
    throw new TypeError(`there is no setting named ${unknown}: ${known}`);
  }
  configured = checked({ kubernetesVersion, controllerRules });
}

/** The settings of one call, completed with the program's. */
export function withDefaults({ kubernetesVersion, controllerRules }: Settings): Settings {
  return checked({
    kubernetesVersion: kubernetesVersion ?? configured.kubernetesVersion,
    controllerRules: controllerRules ?? configured.controllerRules,
  });
}

function checked(settings: Settings): Settings {
  // As a number, 1.40 would be 1.4.
  if (typeof (settings.kubernetesVersion ?? "") !== "string") {
    throw new TypeError('kubernetesVersion must be a string, such as "1.34"');
  }
  if (typeof (settings.controllerRules ?? true) !== "boolean") {
    throw new TypeError("controllerRules must be true or false");
  }
  return settings;
}

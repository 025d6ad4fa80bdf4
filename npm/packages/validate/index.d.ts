import type { __formats } from "kubemodel";

export { runValidateFunc, type ValidateFunc } from "kubemodel";

/** The formats of Kubernetes' schemas, as Ajv's `addFormat` takes them. */
export declare const formats: ReturnType<typeof __formats>;

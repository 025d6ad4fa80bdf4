import { __formats } from "kubemodel";

export { runValidateFunc } from "kubemodel";
export const formats = /* @__PURE__ */ __formats();

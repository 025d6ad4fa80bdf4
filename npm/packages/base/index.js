export { createTypeMetaGuard, Model, setValidateFunc } from "kubemodel";

export {
  createTypeMetaGuard,
  Model,
  type ModelConstructor,
  type ModelData,
  setValidateFunc,
  type TypeMeta,
  type TypeMetaGuard,
} from "kubemodel";

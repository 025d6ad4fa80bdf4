// A program that is written for kubernetes-models, and names nothing of kubemodel.
import type { Quantity } from "@kubernetes-models/apimachinery/api/resource/Quantity";
import { LabelSelector } from "@kubernetes-models/apimachinery/apis/meta/v1";
import {
  type IObjectMeta,
  ObjectMeta,
} from "@kubernetes-models/apimachinery/apis/meta/v1/ObjectMeta";
import { CanaryStep } from "@kubernetes-models/argo-rollouts/argoproj.io/v1alpha1/CanaryStep";
import {
  createTypeMetaGuard,
  Model,
  type ModelData,
  setValidateFunc,
} from "@kubernetes-models/base";
import { formats, type ValidateFunc } from "@kubernetes-models/validate";
import { Service } from "kubernetes-models/v1/Service";

interface ILamp {
  apiVersion: "example.com/v1";
  kind: "Lamp";
  metadata?: IObjectMeta;
  watts?: number;
}

class BareLamp extends Model<ILamp> {
  static apiVersion: ILamp["apiVersion"] = "example.com/v1";
  static kind: ILamp["kind"] = "Lamp";
  static is = createTypeMetaGuard<ILamp>(BareLamp);

  constructor(data?: ModelData<ILamp>) {
    super();
    this.setDefinedProps(data);
  }
}

class Lamp extends BareLamp {}

const checkLamp: ValidateFunc<ILamp> = (data): data is ILamp => {
  checkLamp.errors = [{ instancePath: "/watts", keyword: "minimum", message: "must be >= 0" }];
  return ((data as ILamp).watts ?? 0) >= 0;
};
setValidateFunc(Lamp, checkLamp);

function faults(model: Model<unknown>): string[] {
  try {
    model.validate();
    return [];
  } catch (error) {
    return (error as { errors: { instancePath: string }[] }).errors.map((it) => it.instancePath);
  }
}

const metadata = new ObjectMeta({ name: "web" });
const service = new Service({ metadata, spec: { ports: [{ port: 70000, targetPort: 80 }] } });
const models = [metadata, service, new LabelSelector(), new CanaryStep()];
const quantities: Quantity[] = ["1Gi", "1Gb", " 1"];
const { quantity } = formats;

console.log(
  JSON.stringify({
    areModels: models.every((model) => model instanceof Model),
    service: faults(service),
    lamp: faults(new Lamp({ watts: -1 })),
    bare: faults(new BareLamp({ watts: -1 })),
    quantities: quantities.map((text) => quantity !== true && quantity.validate(`${text}`)),
  }),
);

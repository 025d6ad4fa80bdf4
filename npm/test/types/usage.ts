import { Gauge, type IGauge } from "@acme/gauges/example.com/v1/Gauge";
import { CanaryStep } from "@kubemodel/argo-rollouts/argoproj.io/v1alpha1";
import { OwnerReference } from "@kubemodel/kubernetes/apimachinery/apis/meta/v1/OwnerReference";
import type { IStatefulSetSpec } from "@kubemodel/kubernetes/apps/v1/StatefulSetSpec";
import { CertificateSigningRequestSpec } from "@kubemodel/kubernetes/certificates.k8s.io/v1";
import { RoleBinding } from "@kubemodel/kubernetes/rbac.authorization.k8s.io/v1/RoleBinding";
import type { IIoK8sApiCoreV1Container } from "@kubemodel/kubernetes/v1/Container";
import { PersistentVolumeClaim } from "@kubemodel/kubernetes/v1/PersistentVolumeClaim";
import { Pod } from "@kubemodel/kubernetes/v1/Pod";
import type { Model, ModelConstructor, ModelData, TypeMeta } from "kubemodel";

const alarm: Gauge.IGaugeAlarm = { loud: true };
const spec: IGauge["spec"] = { unit: "bar", alarms: [alarm] };
const data: ModelData<IGauge> = { spec };
export const make: ModelConstructor<IGauge> = Gauge;
export const gauge: Model<IGauge> & TypeMeta = new Gauge(data);
export const unit = (value: unknown) => (Gauge.is(value) ? value.spec.unit : undefined);

const container: IIoK8sApiCoreV1Container = { name: "web", resources: { limits: { cpu: 1 } } };
new Pod({ spec: { containers: [container] } });
new OwnerReference({ apiVersion: "v1", kind: "Pod", name: "web", uid: "1" });
new RoleBinding({ metadata: { creationTimestamp: null }, roleRef: { kind: "Role", name: "web" } });
new Pod({ spec: { containers: [], tolerations: [{ operator: "Gt" }, { operator: "Lt" }] } });
const signing = { request: "", signerName: "example.com/web" };
new CertificateSigningRequestSpec({ ...signing, usages: ["digital signature", "cert sign"] });
type Claims = IStatefulSetSpec["volumeClaimTemplates"];
export const claims: Claims = [{ metadata: { name: "data" } }, new PersistentVolumeClaim()];

// @ts-expect-error an object of another kind
export const pods: Claims = [{ kind: "Pod" }];
// @ts-expect-error a misspelt field
new Gauge({ spec: { unit: "bar", hihg: 1 } });
// @ts-expect-error a wrong enum value
new Gauge({ spec: { unit: "pascal" } });
// @ts-expect-error a missing field
new Gauge({ spec: {} });
// @ts-expect-error a misspelt field of a built-in kind
new Pod({ spec: { containers: [{ name: "web", imgae: "web" }] } });
// @ts-expect-error a wrong enum value of a built-in kind
new Pod({ spec: { containers: [], restartPolicy: "Sometimes" } });
// @ts-expect-error one word of a value that has two
new CertificateSigningRequestSpec({ ...signing, usages: ["cert"] });
// @ts-expect-error a wrong type
new CanaryStep({ setWeight: "20" });

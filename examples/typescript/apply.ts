// Server-side apply with @kubernetes/client-node, without its typed calls' loss of fields.
import { NetworkPolicy } from "@kubemodel/kubernetes/networking.k8s.io/v1/NetworkPolicy";
import { HttpMethod, KubeConfig, KubernetesObjectApi } from "@kubernetes/client-node";
import type { TypeMeta } from "kubemodel";

type Manifest = TypeMeta & { metadata?: { name?: string; namespace?: string } };

class Client extends KubernetesObjectApi {
  async apply(object: Manifest, fieldManager: string): Promise<void> {
    const { apiVersion, kind, metadata } = object;
    const path = await this.specUriPath({ apiVersion, kind, metadata: { ...metadata } }, "patch");
    const request = this.configuration.baseServer.makeRequestContext(path, HttpMethod.PATCH);
    request.setHeaderParam("Content-Type", "application/apply-patch+yaml");
    request.setQueryParam("fieldManager", fieldManager);
    request.setBody(JSON.stringify(object));
    await this.requestPromise(request);
  }
}

const config = new KubeConfig();
config.loadFromDefault();

const policy = new NetworkPolicy({
  metadata: { name: "web", namespace: "default" },
  spec: {
    podSelector: { matchLabels: { app: "web" } },
    ingress: [{ from: [{ podSelector: { matchLabels: { app: "gateway" } } }] }],
  },
});
policy.validate();
await config.makeApiClient(Client).apply(policy, "shop");

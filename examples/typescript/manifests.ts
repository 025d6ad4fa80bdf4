// An application's manifests as code: `npx tsx manifests.ts | kubectl apply -f -`.
import { Deployment } from "@kubemodel/kubernetes/apps/v1/Deployment";
import { Service } from "@kubemodel/kubernetes/v1/Service";
import { toYaml } from "kubemodel";

const name = "storefront";
const labels = { "app.kubernetes.io/name": name };

const deployment = new Deployment({
  metadata: { name },
  spec: {
    replicas: 3,
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          {
            name,
            image: "example.com/storefront:2.4.1",
            ports: [{ name: "http", containerPort: 8080 }],
            resources: { requests: { cpu: "250m", memory: "256Mi" }, limits: { memory: "256Mi" } },
          },
        ],
      },
    },
  },
});

const service = new Service({
  metadata: { name },
  spec: { selector: labels, ports: [{ port: 80, targetPort: "http" }] },
});

deployment.validate();
service.validate();
console.log(toYaml(deployment, service));

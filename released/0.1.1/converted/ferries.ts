import { Service } from "@kubemodel/kubernetes/v1/Service";
import { Ferry } from "@released/harbour/harbour.example.com/v1/Ferry";

// The morning boat.
export const morningFerry = new Ferry({
  metadata: { name: "morning", namespace: "quay" },
  spec: {
    route: { from: "north", to: "south" },
    fuel: "Battery",
    stops: ["island"],
    berth: { number: 2 },
    radioKey: { name: "radio", key: "channel" },
  },
});

export const ticketsService = new Service({
  metadata: { name: "tickets", namespace: "quay" },
  spec: { selector: { app: "tickets" }, ports: [{ port: 80 }] },
});

export const objects = [morningFerry, ticketsService];

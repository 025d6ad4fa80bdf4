import type { IReference } from "@acme/kitchen/example.com/kitchen/shared/Reference";
import type { ComExampleKitchenApiV1OvenList } from "@acme/kitchen/kitchen.example.com/v1";
import { BAKINGTray } from "@acme/kitchen/kitchen.example.com/v1/BAKINGTray";
import {
  BakingTray,
  type IBakingTray,
  type IComExampleKitchenApiV1BakingTray,
} from "@acme/kitchen/kitchen.example.com/v1/BakingTray";
import type { HeatMode, IHeatMode } from "@acme/kitchen/kitchen.example.com/v1/HeatMode";
import type { Minutes } from "@acme/kitchen/kitchen.example.com/v1/Minutes";
import { Notes } from "@acme/kitchen/kitchen.example.com/v1/Notes";
import { type IOven, Oven } from "@acme/kitchen/kitchen.example.com/v1/Oven";
import { OvenList } from "@acme/kitchen/kitchen.example.com/v1/OvenList";
import { Power } from "@acme/kitchen/kitchen.example.com/v1/Power";
import { type IToaster, Toaster } from "@acme/kitchen/kitchen.example.com/v1/Toaster";
import { Tolerance } from "@acme/kitchen/kitchen.example.com/v1/Tolerance";
import { type Itoaster, toaster } from "@acme/kitchen/kitchen.example.com/v1/toaster";

const timer: Minutes = 20;
const mode: HeatMode & IHeatMode = "Fan";
const owner: IReference = { name: "cook" };
const tray: IBakingTray = new BakingTray({ low: 1, high: 2, timer });
const trays: (IComExampleKitchenApiV1BakingTray & Oven.IBakingTray)[] = [tray];
const oven: IOven = new Oven({
  spec: {
    ...new Power({ watts: 2000 }),
    mode,
    owner,
    trays,
    spare: new BAKINGTray({ depth: 1 }),
    notes: new Notes({ door: "hot" }),
    tolerances: [new Tolerance({ key: "heat" })],
  },
});
export const list: ComExampleKitchenApiV1OvenList = new OvenList({ items: [oven] });
export const effect: string | undefined = new Tolerance().effect;
export const toasters: (IToaster & Itoaster)[] = [
  new toaster({ updateStrategy: { type: "OnDelete" } }),
  new Toaster({ template: { apiVersion: "v1", kind: "Pod", metadata: { name: "a" } } }),
];

// @ts-expect-error a wrong enum value
export const steam: HeatMode = "Steam";
// @ts-expect-error a field of the struct that embeds this one
new Power({ mode });
// @ts-expect-error a missing field
new BakingTray({ low: 1 });
// @ts-expect-error an item of a list says what it is
new OvenList({ items: [{ spec: { mode } }] });

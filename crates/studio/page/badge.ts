import { h } from "./dom";
import { icon } from "./icons";
import type { Card, Job } from "./model";

export const VERDICTS = {
  proven: ["good", "shield", "Proven"],
  partly: ["warn", "alert", "Partly proven"],
  faulty: ["bad", "alert", "Has faults"],
  unproven: ["plain", "dash", "Not proven yet"],
} as const;

export function badge({ verdict, unfinished }: Pick<Card, "verdict" | "unfinished">, job?: Job): HTMLElement {
  if (job?.is_running) return h("span", "badge busy", h("span", "spinner"), "Working");
  const [tone, name, label] = unfinished === null ? VERDICTS[verdict] : (["warn", "restart", "Unfinished"] as const);
  return h("span", `badge ${tone}`, icon(name), label);
}

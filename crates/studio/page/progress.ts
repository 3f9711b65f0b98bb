// How far a job has come.
import { counted, h, sentence } from "./dom";
import { icon } from "./icons";
import type { Job, Phase } from "./model";

export const PHASES: Record<Phase, string> = {
  classify: "Genre",
  scaffold: "Set-up",
  design: "Design",
  assets: "Art",
  implement: "Code",
  verify: "Playtest",
  repair: "Repair",
  review: "Review",
  deliver: "Deliver",
  learn: "Learn",
};
const ORDER: Phase[] = ["classify", "scaffold", "design", "assets", "implement", "verify"];

/** Repairs and the review belong to the last of the six. */
function placeOf(phase: Phase): number {
  return ORDER.includes(phase) ? ORDER.indexOf(phase) : ORDER.length - 1;
}

export function stepper({ kind, steps, working }: Job): HTMLElement {
  const first = kind === "edit" ? placeOf("design") : 0;
  const reached = Math.max(first, working ? placeOf(working.phase) : 0, ...steps.map(({ phase }) => Math.min(placeOf(phase) + 1, ORDER.length - 1)));
  const items = ORDER.map((phase, place) =>
    h("li", { className: place < reached ? "done" : "", ariaCurrent: place === reached ? "step" : null },
      h("span", "mark", place < reached && icon("check")), PHASES[phase]));
  return h("ol", { className: "stepper", ariaLabel: "Phases" }, ...items.slice(first));
}

export function doingNow({ is_cancelled, working, tokens }: Job): string {
  const doing = is_cancelled ? "Stopping" : working ? sentence(working.text) : "This can take a moment";
  return tokens > 0 ? `${doing} · ${counted(tokens, "token")} so far` : doing;
}

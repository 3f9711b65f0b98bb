// Mistakes that would be silent in play. The game goes on; the playtester collects them.
import type { Fault } from "./protocol";

const seen = new Set<string>();
let waiting: Fault[] = [];

export function reportFault(rule: string, message: string): void {
  if (seen.has(message)) return;
  seen.add(message);
  waiting.push({ rule, message, stack: new Error(message).stack ?? "" });
}

export function takeFaults(): Fault[] {
  const taken = waiting;
  waiting = [];
  return taken;
}

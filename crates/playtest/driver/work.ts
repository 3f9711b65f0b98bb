// Counts simulated time, tells the playtester how far the page has come, and stops a game that hoards memory.
import { real } from "./clock";

const BEAT_MS = 200;
const MOST_BYTES = 2 ** 30;

/** Ends the playtest. */
export class OutOfMemory extends Error {}

export const work = { ticks: 0 };
let lastBeat = 0;

export function countTick(): void {
  work.ticks += 1;
  const now = real.now();
  if (now - lastBeat < BEAT_MS) return;
  lastBeat = now;
  globalThis.heartbeat?.(String(work.ticks));
  const memory: { usedJSHeapSize: number } | undefined = Reflect.get(performance, "memory");
  if (memory && memory.usedJSHeapSize > MOST_BYTES) throw new OutOfMemory();
}

// The clock stands still while anything loads, so that a slow machine plays the same game as a fast one.
import { breathe } from "./clock";

/** After this many waits in which nothing has loaded, whatever is left is taken never to. */
const PATIENCE = { waits: 100, ms: 200 };
const pending = new Set<Promise<unknown>>();
let loaded = 0;

function track(work: Promise<unknown>): void {
  const done = (): void => void (loaded += Number(pending.delete(work)));
  pending.add(work);
  work.then(done, done);
}

function firstOf(target: EventTarget, ...events: string[]): Promise<unknown> {
  return new Promise((resolve) => events.forEach((name) => target.addEventListener(name, resolve, { once: true })));
}

function trackCalls(owner: object, ...names: string[]): void {
  for (const name of names) {
    const apply = (original: () => Promise<unknown>, self: unknown, args: unknown[]): Promise<unknown> => {
      const work: Promise<unknown> = Reflect.apply(original, self, args);
      track(work);
      return work;
    };
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
  }
}

export function installLoading(): void {
  track(firstOf(window, "load"));
  trackCalls(window, "fetch", "createImageBitmap");
  trackCalls(Response.prototype, "json", "text", "blob", "arrayBuffer");
  trackCalls(BaseAudioContext.prototype, "decodeAudioData");
  trackCalls(FontFace.prototype, "load");
  trackCalls(FontFaceSet.prototype, "load");

  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    send.call(this, body);
    if (this.readyState !== this.DONE) track(firstOf(this, "loadend"));
  };
  for (const { prototype } of [HTMLImageElement, HTMLScriptElement]) {
    const source = Object.getOwnPropertyDescriptor(prototype, "src");
    Object.defineProperty(prototype, "src", {
      ...source,
      set(this: HTMLElement, url: string) {
        source?.set?.call(this, url);
        const loads = this instanceof HTMLImageElement ? this.loading !== "lazy" : this.isConnected;
        if (loads) track(firstOf(this, "load", "error"));
        // A script loads only once it is in the document, which is usually the next thing to happen to it.
        else queueMicrotask(() => this instanceof HTMLScriptElement && this.isConnected && track(firstOf(this, "load", "error")));
      },
    });
  }
}

export function isLoading(): boolean {
  return pending.size > 0;
}

export async function settle(): Promise<void> {
  for (let waits = 0; pending.size > 0; ) {
    const before = loaded;
    await Promise.race([Promise.allSettled(pending), breathe(PATIENCE.ms)]);
    await breathe();
    globalThis.heartbeat?.("");
    if (loaded === before && ++waits > PATIENCE.waits) pending.clear();
  }
}

declare global {
  /** Tells the playtester that long work is not a hang, and how many ticks it has played, if any. A report's recording runs without it. */
  var heartbeat: ((payload: string) => void) | undefined;
}

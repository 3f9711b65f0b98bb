// Talking to the server. The token travels in a header: a cookie would go to the games' port too.
import { h } from "./dom";
import type { Jobs } from "./model";

const TOKEN = "opengame-studio-token";

/** The server has gone, or does not know this page's token. */
export class Cut extends Error {
  readonly isLocked: boolean;

  constructor(isLocked: boolean) {
    super(isLocked ? "This page no longer has the studio's token. Open the link that opengame studio printed." : "The studio has stopped. Start it again with opengame studio.");
    this.isLocked = isLocked;
  }
}

/** Takes the token out of the address, so that neither the history nor a screenshot holds it. */
export async function keepToken(): Promise<void> {
  const given = /^#token=(\w+)$/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(null, "", "/");
  // A link for one use is traded for the token. If it is spent, this browser may have the token already.
  const traded = await request("POST", "session", undefined, given).catch(() => null);
  if (traded) localStorage.setItem(TOKEN, await traded.json());
}

export async function request(method: string, path: string, body?: object, token = localStorage.getItem(TOKEN)): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { Authorization: `Bearer ${token}`, ...(isJson && { "Content-Type": "application/json" }) };
  const response = await fetch(`/api/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(() => null);
  if (!response || response.status === 401) throw new Cut(response !== null);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  return (await request(method, path, body)).json();
}

export function pathOf(game: string, rest = ""): string {
  return `games/${encodeURIComponent(game)}${rest}`;
}

const files = new Map<string, Promise<string>>();

/** `file` is a path in the game's folder, then "?" and a stamp that changes with the file. */
export function fetchFile(game: string, file: string): Promise<string> {
  const address = pathOf(game, `/file?path=${encodeURIComponent(file.replace(/\?\w*$/, ""))}`);
  const key = `${game}/${file}`;
  const url = files.get(key) ?? request("GET", address).then(async (response) => URL.createObjectURL(await response.blob()));
  files.set(key, url);
  url.catch(() => files.delete(key));
  return url;
}

export function picture(game: string, file: string, alt = ""): HTMLImageElement {
  const image = h("img", { alt, draggable: false });
  fetchFile(game, file).then((url) => (image.src = url), () => (image.hidden = true));
  return image;
}

/** Calls back with the jobs now, and whenever they change, until the server is out of reach. */
export async function followJobs(show: (jobs: Jobs) => void): Promise<never> {
  for (let after = 0; ; ) {
    const { revision, jobs } = await call<{ revision: number; jobs: Jobs }>("GET", `jobs?after=${after}`);
    after = revision;
    show(Object.assign(Object.create(null), jobs));
  }
}

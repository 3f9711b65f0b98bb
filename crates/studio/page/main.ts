// The two screens, and the way between them.
import { Cut, followJobs, keepToken } from "./api";
import { button, empty, h } from "./dom";
import { Home } from "./home";
import type { Jobs } from "./model";
import { loadSetup, onSetup } from "./setup";
import { Workbench } from "./workbench";

export interface Screen {
  readonly element: HTMLElement;
  show(jobs: Jobs): void;
  /** Asks the server again. */
  refresh(): void;
  /** Whether leaving would lose something. */
  hasDraft?(): boolean;
  close?(): void;
}

const app = document.getElementById("app");
let jobs: Jobs = Object.create(null);
let screen: Screen | null = null;
let address = "";

function route(): void {
  if (location.hash.startsWith("#token=")) return location.reload();
  if (screen?.hasDraft?.() && !confirm("Leave without saving your tuning or painting?")) return history.replaceState(null, "", address);
  address = location.hash;
  const name = new URLSearchParams(address.slice(1)).get("game");
  screen?.close?.();
  screen = name ? new Workbench(name) : new Home();
  app?.replaceChildren(screen.element);
  scrollTo(0, 0);
  screen.show(jobs);
  screen.refresh();
}

function showCut(error: unknown): void {
  const [heading, text] =
    error instanceof Cut && error.isLocked
      ? ["This page needs its link", "Only the link that the studio printed as it started opens it. Look in the terminal where you ran:"]
      : ["The studio has stopped", "Your games are safe in their folders, and unfinished work can be resumed. To start it again, run:"];
  screen?.close?.();
  screen = null;
  removeEventListener("hashchange", route);
  addEventListener("hashchange", () => location.reload());
  app?.replaceChildren(h("main", "alone", empty("plug", heading, text, h("code", {}, "opengame studio"), button("Try again", () => location.reload(), { icon: "restart" }))));
}

async function start(): Promise<void> {
  await keepToken();
  await loadSetup();
  route();
  onSetup(() => screen?.show(jobs));
  addEventListener("hashchange", route);
  // Files may have been changed in an editor meanwhile.
  addEventListener("focus", () => screen?.refresh());
  addEventListener("beforeunload", (event) => screen?.hasDraft?.() && event.preventDefault());
  // A file dropped beside its target would replace the page.
  for (const type of ["dragover", "drop"] as const) addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  await followJobs((latest) => screen?.show((jobs = latest)));
}

start().catch(showCut);

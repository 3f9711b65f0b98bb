// What the server sends. `view.rs`, `parts.rs` and `jobs.rs` are the other side.

export type Verdict = "proven" | "partly" | "faulty" | "unproven";
export type Phase = "classify" | "scaffold" | "design" | "assets" | "implement" | "verify" | "repair" | "review" | "deliver" | "learn";

export interface Card {
  name: string;
  title: string;
  tagline: string;
  picture: string | null;
  verdict: Verdict;
  /** The idea or request of a job that can be resumed. */
  unfinished: string | null;
}

export interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  file?: string;
  line?: number;
  level?: string;
  inputs?: string;
  screenshot?: string;
}

export interface Report {
  findings: Finding[];
  levels: { id: string; name: string; won: boolean; seconds?: number }[];
  requirements: { id: string; text: string; status: "proven" | "judged" | "failed" | "untested" | "not_built"; evidence: string }[];
  simulated_seconds: number;
}

export interface Step {
  number: number;
  label: string;
  picture: string | null;
  verdict: Verdict;
  is_present: boolean;
}

/** One number of the design: of `tuning`, or an option of an entity's behaviour. */
export interface Knob {
  owner: { entity: string; behaviour: string; position: number } | null;
  name: string;
  value: number;
}

export interface Level {
  id: string;
  name: string;
  map: string[];
  backdrop: string | null;
  /** By the mark that stands for each. */
  tilesets: Record<string, string>;
}

export interface Brush {
  mark: string;
  name: string;
  /** Null for a tile. */
  sprite: string | null;
  is_player: boolean;
}

export interface Asset {
  key: string;
  path: string;
  /** As `fetchFile` takes it. */
  file: string;
  /** Null for a sound. */
  size: [number, number] | null;
  is_own: boolean;
}

export interface Parts {
  prompt: string;
  changes: string[];
  view: "side" | "top" | "flat";
  quotes: Record<string, string>;
  knobs: Knob[];
  /** The picture of each entity. */
  portraits: Record<string, string>;
  levels: Level[];
  brushes: Brush[];
  assets: Asset[];
}

export interface Game extends Card {
  /** On the games' own origin. It changes whenever the built page does. */
  page: string | null;
  report: Report | null;
  /** Whether the sources have changed since the report. */
  is_stale: boolean;
  /** What is wrong with `game.json`. */
  faults: Finding[];
  history: Step[];
  parts: Parts | null;
}

export interface Job {
  id: number;
  kind: "make" | "edit" | "repair" | "resume" | "change";
  title: string;
  is_running: boolean;
  is_cancelled: boolean;
  steps: { phase: Phase; text: string }[];
  working: { phase: Phase; text: string } | null;
  tokens: number;
  /** Why it ended early. */
  failure: string | null;
}

/** The latest job of each game. */
export type Jobs = Record<string, Job>;

export interface Setup {
  main: { provider: string; model: string; base_url: string; has_key: boolean } | null;
  overridden_by: string | null;
  problem: string | null;
  providers: { name: string; base_url: string; needs_key: boolean }[];
  /** The model that a job would use now. */
  in_use: string | null;
}

export type ToGame = { start: number } | { tune: Knob[] };

export interface FromGame {
  screen: string;
  level: number;
}

// What a level tells the playtester's search unless its family or game knows better.
import { Goal } from "./behaviours/goal";
import { Health } from "./behaviours/health";
import { Door } from "./behaviours/solid";
import { HEIGHT, TILE, WIDTH, type GameDesign } from "./design";
import type { Entity } from "./entity";
import { POINTER } from "./input/inputs";
import type { BaseLevel } from "./level";
import type { Choice } from "./protocol";

/** Doing one thing that the goal needs outweighs any distance in a level. */
const OBJECTIVE = 400;
const HEART = 6;

/** What is still to be done, in order: fetch keys, satisfy the goal, reach it. */
function objectives(level: BaseLevel, goal: Goal): { left: number; targets: Entity[] } {
  const doors = level.allWith(Door);
  const keyKinds = new Set(doors.map(({ options }) => options.key).filter((key) => level.inventory.count(key) === 0));
  const keys = [...keyKinds].flatMap((kind) => level.all(kind));
  const wanted = goal.waitingFor();
  const left = keys.length + doors.length + wanted.reduce((sum, entity) => sum + 1 + (entity.find(Health)?.share ?? 0), 0);
  const openable = doors.filter(({ options }) => !keyKinds.has(options.key)).map(({ entity }) => entity);
  const targets = [...keys, ...openable, ...wanted];
  return { left, targets: targets.length > 0 ? targets : [goal.entity] };
}

export function defaultProgress(level: BaseLevel): number {
  const player = level.findPlayer();
  const [goal] = level.allWith(Goal);
  const hearts = HEART * (player?.find(Health)?.points ?? 0);
  if (!player || !goal) return level.store.score + hearts;
  const { left, targets } = objectives(level, goal);
  // Whatever lies farthest from the goal comes first, so that nothing is left behind.
  const remoteness = (target: Entity): number => Math.min(OBJECTIVE, level.paths.distance(target, goal.entity));
  const farthest = targets.reduce((best, target) => (remoteness(target) > remoteness(best) ? target : best));
  const steps = level.paths.distance(player, farthest);
  const distance = Number.isFinite(steps) ? steps : player.distanceTo(farthest) / TILE;
  return hearts - left * OBJECTIVE - distance - remoteness(farthest);
}

export function defaultCell(level: BaseLevel): string {
  const player = level.findPlayer();
  const [goal] = level.allWith(Goal);
  const done = player && goal ? Math.round(objectives(level, goal).left * 10) : Math.round(level.progress());
  if (!player) return `${done},${Math.floor(level.elapsed / 2)}`;
  return `${Math.floor(player.x / TILE)},${Math.floor(player.y / TILE)},${done},${player.find(Health)?.points ?? 0}`;
}

const choicesByDesign = new WeakMap<GameDesign, Choice[]>();

export function defaultChoices(design: GameDesign): Choice[] {
  const choices = choicesByDesign.get(design) ?? [
    hold([], [4, 30], 0.5),
    ...Object.values(design.controls).flatMap(({ keys: [key = POINTER] }) =>
      key === POINTER ? pointerChoices() : [hold([key], [4, 30]), tap([key])],
    ),
  ];
  choicesByDesign.set(design, choices);
  return choices;
}

function pointerChoices(): Choice[] {
  const [columns, rows] = [12, 7];
  return Array.from({ length: columns * rows }, (_, index) => {
    const x = Math.round(((index % columns) + 0.5) * (WIDTH / columns));
    const y = Math.round((Math.floor(index / columns) + 0.5) * (HEIGHT / rows));
    return { ...hold([], [2, 20], 2 / (columns * rows)), pointer: { x, y, down: true }, tap: index % 2 === 0 };
  });
}

/** Keys are KeyboardEvent.code names; `ticks` is the fewest and most. */
export function hold(keys: readonly string[], ticks: readonly [number, number], weight = 1): Choice {
  return { keys, tap: false, ticks, weight };
}

export function tap(keys: readonly string[], ticks: readonly [number, number] = [2, 8], weight = 1): Choice {
  return { keys, tap: true, ticks, weight };
}

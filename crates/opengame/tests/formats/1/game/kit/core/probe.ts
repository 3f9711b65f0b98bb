// The game's side of the playtester's protocol.
import type Phaser from "phaser";
import { Hazard, Health } from "./behaviours/health";
import { HEIGHT, WIDTH } from "./design";
import type { Entity } from "./entity";
import { takeFaults } from "./faults";
import { clickOn, contains, isEnabled } from "./input/buttons";
import { actionsRead } from "./input/controls";
import { POINTER } from "./input/inputs";
import type { BaseLevel } from "./level";
import type { Choice, JsonObject, Probe } from "./protocol";
import type { Session } from "./session";
import { PAUSE_BUTTON } from "./shell/hud";
import { snapshot } from "./snapshot";

export function probeFor(game: Phaser.Game, session: Session, draw: Probe["draw"]): Probe {
  const choices = (): readonly Choice[] => {
    const buttons = session.buttons().filter(isEnabled);
    // Through the pause menu a search could reach the title, and come back as another character.
    const pauses = ({ keys, pointer }: Choice): boolean => keys.includes("Escape") || (pointer !== undefined && contains(PAUSE_BUTTON, pointer));
    const own = session.isCovered ? [] : (session.level?.choices() ?? []).filter((choice) => !pauses(choice));
    return buttons.length === 0 ? own : [...own, ...buttons.map((button) => clickOn(button))];
  };
  const focus = (): { x: number; y: number } | null => {
    const player = session.level?.playerEntity;
    return player ? { x: player.x, y: player.y } : null;
  };
  // Buttons read the pointer for the game.
  const isRead = (action: string): boolean => actionsRead.has(action) || session.design.controls[action]?.keys[0] === POINTER;
  return {
    protocol: 1,
    game,
    tick: () => session.tick(),
    draw,
    screen: () => session.screen,
    levelIndex: () => session.level?.levelIndex ?? 0,
    levelTicks: () => session.levelTicks,
    startLevel: (index, store) => session.begin(index, store),
    store: () => structuredClone((session.level?.store ?? {}) as JsonObject),
    choices,
    progress: () => session.level?.progress() ?? 0,
    cell: () => (session.level?.situation() ?? "") + (session.level?.menu ? `|${session.level.menu.title}|${session.level.menu.text}` : ""),
    focus,
    liveliness: () => (session.level && !session.isCovered ? livelinessOf(session.level) : 0),
    kinds: () => (session.level?.findPlayer() ? [...new Set(othersIn(session.level).map(({ kind }) => kind))] : []),
    meet: (kind, from) => void (session.level && meet(session.level, kind, from)),
    strayButtons: () => (session.level && !session.isCovered ? strayButtonsOf(session.level) : []),
    hasHotkeys: () => session.level?.buttons().some(({ key }) => key) ?? false,
    state: () => (session.level ? snapshot(session.level) : {}),
    unreadActions: () => Object.keys(session.design.controls).filter((action) => !isRead(action)),
    takeFaults,
  };
}

/** Many kinds of thing in view, foes above all, and nothing in the way of them. */
function livelinessOf(level: BaseLevel): number {
  const seen = level.all().filter((entity) => level.isOnScreen(entity, -60));
  const foes = seen.filter((entity) => entity !== level.playerEntity && (entity.find(Health) ?? entity.find(Hazard)));
  const clutter = level.fx.live.filter(({ born, life, type }) => type !== "shake" && level.fx.now < born + life).length;
  return 20 + new Set(seen.map(({ kind }) => kind)).size + Math.min(6, foes.length) - Math.min(8, clutter);
}

function othersIn(level: BaseLevel): Entity[] {
  return level.all().filter((entity) => entity !== level.playerEntity);
}

function meet(level: BaseLevel, kind: string, from: "above" | "beside"): void {
  const [player, other] = [level.findPlayer(), othersIn(level).find((entity) => entity.kind === kind)];
  if (!player || !other) return;
  // Slightly off centre, since no player lands on the very same pixel.
  if (from === "above") player.setPosition(other.x + 1, other.top - player.hitHeight / 2 - 1);
  else player.setPosition(other.left - player.hitWidth / 2 + (other.solid === "none" ? 3 : 0), other.bottom - player.hitHeight / 2 - 1);
  [player.vx, player.vy] = from === "above" ? [0, 300] : [200, 0];
}

function strayButtonsOf(level: BaseLevel): { label: string; x: number; y: number }[] {
  const { scrollX, scrollY } = level.cameras.main;
  const isLarge = level.terrain.width > WIDTH || level.terrain.height > HEIGHT;
  if (isLarge || scrollX !== 0 || scrollY !== 0) return [];
  // One with a key may be out of sight on purpose.
  const clickable = level.buttons().filter((button) => isEnabled(button) && !button.bare && !button.key);
  const middles = clickable.map(({ label, x, y, width, height }) => ({ label, x: Math.round(x + width / 2), y: Math.round(y + height / 2) }));
  return middles.filter(({ x, y }) => x < 0 || x > WIDTH || y < 0 || y > HEIGHT);
}

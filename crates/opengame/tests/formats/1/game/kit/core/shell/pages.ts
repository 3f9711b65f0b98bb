// What each of the kit's own screens offers. The first option is what Enter does.
import { WIDTH } from "../design";
import type { Button } from "../input/buttons";
import type { Menu, MenuOption } from "../menu";
import type { Session } from "../session";

export type Page = "levels" | "settings" | "credits";
const LEVELS_SHOWN = 14;

export function titleButtons(session: Session): Button[] {
  const { words, characters } = session;
  const farthest = session.design.levels.findLastIndex(({ id }) => id in session.saved.data.reached);
  const others: { label: string; onPress(): void }[] = [
    ...(farthest > 0 ? [{ label: words.next, onPress: () => session.play(farthest) }] : []),
    ...(characters.length > 1 ? [{ label: words.hero, onPress: () => session.nextCharacter() }] : []),
    ...(session.design.levels.length > 1 ? [{ label: words.levels, onPress: () => session.open("levels") }] : []),
    { label: words.settings, onPress: () => session.open("settings") },
    { label: words.credits, onPress: () => session.open("credits") },
  ];
  const left = WIDTH / 2 - (others.length * 184 - 14) / 2;
  return [
    { label: words.play, x: WIDTH / 2 - 150, y: 470, width: 300, height: 70, key: "Space", onPress: () => session.play(0) },
    ...others.map((button, index) => ({ ...button, x: left + index * 184, y: 558, width: 170, height: 46 })),
  ];
}

/** Null on the title screen and in play. */
export function shellMenu(session: Session): Menu | null {
  const { words, level, screen, page, saved } = session;
  if (page) return pageMenu(session, page);
  if (!level) return null;
  const retry = { label: words.retry, onPick: () => session.retry() };
  const quit = { label: words.quit, onPick: () => session.quit() };
  const { score } = level.store;
  const scores = score > 0 ? `${words.score} ${Math.round(score)} · ${words.best} ${Math.round(Math.max(score, saved.data.best))}` : "";
  const text = [level.outcomeMessage, scores].filter(Boolean).join("\n");
  switch (screen) {
    case "paused": {
      const settings = { label: words.settings, onPick: () => session.open("settings") };
      return { title: words.paused, options: [{ label: words.resume, onPick: () => session.togglePause() }, retry, settings, quit] };
    }
    case "won":
      return { title: words.won, text, options: [{ label: words.next, onPick: () => session.proceed() }, retry] };
    case "lost":
      return { title: words.lost, text, options: [retry, quit] };
    case "ending":
      return { title: words.ending, text, options: [quit] };
    default:
      return null;
  }
}

function pageMenu(session: Session, page: Page): Menu {
  const { words, saved, design } = session;
  const back = { label: words.back, onPick: () => session.open(null) };
  if (page === "credits") return { title: words.credits, text: design.assets.credits.join("\n"), options: [back] };
  if (page === "levels") return { title: words.levels, options: [...levelOptions(session), back] };
  const { volume, reducedMotion } = saved.data;
  const louder = (): void => saved.change({ volume: volume > 0.9 ? 0 : Math.round(volume * 5 + 1) / 5 });
  const options = [
    { label: `${words.volume}: ${Math.round(volume * 100)}%`, onPick: louder },
    { label: `${words.motion}: ${reducedMotion ? words.reduced : words.full}`, onPick: () => saved.change({ reducedMotion: !reducedMotion }) },
  ];
  return { title: words.settings, options: [...options, back] };
}

/** In a long game, the ones that end at the farthest reached. */
function levelOptions(session: Session): MenuOption[] {
  const { design, saved, kept, options: { describeLevel, unlockLevels = false } } = session;
  const options = design.levels.map(({ id, name }, index) => ({
    label: `${index + 1}  ${name}`,
    detail: describeLevel?.(index, kept),
    enabled: index === 0 || unlockLevels || id in saved.data.reached,
    onPick: () => session.play(index),
  }));
  const end = Math.max(LEVELS_SHOWN, options.findLastIndex(({ enabled }) => enabled) + 1);
  return options.slice(end - LEVELS_SHOWN, end);
}

// The kit's own words, in the language of the game's title and tagline.
import type { GameDesign } from "./design";

export interface Words {
  play: string;
  levels: string;
  settings: string;
  credits: string;
  hero: string;
  back: string;
  paused: string;
  resume: string;
  retry: string;
  quit: string;
  next: string;
  leave: string;
  soldOut: string;
  won: string;
  lost: string;
  ending: string;
  score: string;
  best: string;
  time: string;
  volume: string;
  motion: string;
  full: string;
  reduced: string;
  collectMore(count: number): string;
  defeatMore(count: number): string;
  needsKey: string;
  costs(price: number): string;
  youHave(count: number): string;
}

const ENGLISH: Words = {
  play: "Play",
  levels: "Levels",
  settings: "Settings",
  credits: "Credits",
  hero: "Change hero",
  back: "Back",
  paused: "Paused",
  resume: "Resume",
  retry: "Try again",
  quit: "Title screen",
  next: "Continue",
  leave: "Leave",
  soldOut: "Sold out",
  won: "Well done!",
  lost: "Game over",
  ending: "The End",
  score: "Score",
  best: "Best",
  time: "Time",
  volume: "Volume",
  motion: "Motion",
  full: "full",
  reduced: "reduced",
  collectMore: (count) => `Collect ${count} more first`,
  defeatMore: (count) => `Defeat ${count} more first`,
  needsKey: "Locked: find the key",
  costs: (price) => `Costs ${price}`,
  youHave: (count) => `you have ${count}`,
};

const CHINESE: Words = {
  play: "开始",
  levels: "选关",
  settings: "设置",
  credits: "致谢",
  hero: "更换角色",
  back: "返回",
  paused: "暂停",
  resume: "继续",
  retry: "再试一次",
  quit: "回到标题",
  next: "继续",
  leave: "离开",
  soldOut: "售罄",
  won: "过关！",
  lost: "游戏结束",
  ending: "通关！",
  score: "得分",
  best: "最高分",
  time: "时间",
  volume: "音量",
  motion: "动效",
  full: "完整",
  reduced: "减弱",
  collectMore: (count) => `还需收集 ${count} 个`,
  defeatMore: (count) => `还需击败 ${count} 个`,
  needsKey: "上锁了：先找到钥匙",
  costs: (price) => `价格 ${price}`,
  youHave: (count) => `持有 ${count}`,
};

export function isChinese({ title, tagline }: GameDesign): boolean {
  return /\p{Script=Han}/u.test(title + tagline);
}

export function wordsFor(design: GameDesign): Words {
  return isChinese(design) ? CHINESE : ENGLISH;
}

// Math.random, made repeatable. Drawing has a stream of its own, so a game plays the same whether or not it is drawn.
import Phaser from "phaser";
import { Random } from "./random";

const cosmetic = new Random(0x5eed);
let inPlay = new Random(0);
let stream = cosmetic;

export function takeOverRandom(): void {
  Math.random = (): number => stream.next();
}

export function reseed(seed: number): void {
  inPlay = new Random(~seed);
  Phaser.Math.RND.sow([String(seed)]);
}

export function asPlay(act: () => void): void {
  const before = stream;
  stream = inPlay;
  try {
    act();
  } finally {
    stream = before;
  }
}

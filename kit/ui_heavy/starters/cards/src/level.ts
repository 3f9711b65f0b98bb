import { inset, type Button, type Pen } from "@kit/core";
import { centreOf, Deck, drawCard, drawNote, fighter, row, split, STAGE, UiLevel, type Result } from "@kit/ui_heavy";
import { design } from "../generated/game";
import { CARDS, foeMoves, REWARDS } from "./cards";
import { Duel } from "./duel";

const [, ARENA, TABLE] = split(STAGE, "down", [0.1, 3.4, 2.2]);
const [, HERO, MIDDLE, FOE] = split(ARENA, "across", [0.6, 3.4, 3, 3.4, 0.6]);
const [INTENT, COMBO] = split(MIDDLE, "down", [1.3, 1, 0.7]);
const [ENERGY, HAND, END_TURN] = split(TABLE, "across", [1, 6.4, 1.1]);

export class Level extends UiLevel {
  duel = new Duel(
    fighter("%Hero%", "%hero.key%", this.tuning.health),
    fighter(this.spec.props.foeName, this.spec.props.foe, this.spec.props.foeHealth),
    new Deck(this.store.deck.flatMap((name) => CARDS[name] ?? []), this.random),
    new Deck(foeMoves(this.spec.props.foePower), this.random),
    this.tuning,
  );

  onStart(): void {
    this.place(this.duel.hero, HERO);
    this.place(this.duel.foe, FOE);
    this.hud("Deck", () => this.duel.deck.pile.length);
    this.hud("Discards", () => this.duel.deck.discards.length);
    this.duel.beginHeroTurn();
  }

  buttons(): Button[] {
    const { duel } = this;
    const cards = row(HAND, duel.deck.hand).map(([card, box], index) => {
      const onPress = (): void => this.resolve(duel.play(index));
      return { ...box, label: card.title, bare: true, key: `Digit${index + 1}`, enabled: duel.canPlay(card), onPress };
    });
    const enabled = duel.isHeroTurn && duel.foe.health > 0;
    const selected = enabled && !cards.some((card) => card.enabled);
    const box = { ...END_TURN, y: END_TURN.y + 76, height: 84 };
    return [...cards, { ...box, label: "End turn", detail: "[E]", key: "KeyE", enabled, selected, onPress: () => this.endTurn() }];
  }

  onDraw(pen: Pen): void {
    const { duel } = this;
    const { hero, foe, comboBonus } = duel;
    drawNote(pen, inset(INTENT, 8), [foe.name + " plans:", ...this.describe(duel.intent, foe, hero)].join("\n"), 24);
    if (duel.isHeroTurn && comboBonus > 0) pen.textIn("Combo" + ` +${comboBonus}`, COMBO, { size: 38, color: pen.palette.accent });
    pen.panel(inset(TABLE, -10), 0.92);
    const { x, y } = centreOf(ENERGY);
    pen.circle(x, y, 58, { fill: pen.palette.panel, stroke: pen.palette.accent, lineWidth: 6 });
    pen.text(`${duel.energy}/${this.tuning.energy}`, x, y - 12, { size: 40, color: pen.palette.accent });
    pen.text("Energy", x, y + 26, { size: 20 });
    for (const [card, box] of row(HAND, duel.deck.hand)) {
      const text = this.describe(card, hero, foe, comboBonus).join("\n");
      drawCard(pen, box, { ...card, text, color: card.damage ? "#e8777c" : "#6aa9e0", dim: !duel.canPlay(card) });
    }
  }

  private endTurn(): void {
    this.resolve(this.duel.beginFoeTurn());
    if (this.duel.foe.health === 0) return;
    this.after(0.5, () => this.resolve(this.duel.foeActs()));
    this.after(1.1, () => this.resolve(this.duel.beginHeroTurn()));
  }

  private resolve(results: Result[]): void {
    this.show(results);
    if (this.duel.hero.health === 0) this.lose();
    else if (this.duel.foe.health === 0) this.after(0.7, () => this.reward());
  }

  private reward(): void {
    this.store.score += this.duel.hero.health * 10;
    if (this.tuning.rewards === 0 || this.levelIndex === design.levels.length - 1) return this.win();
    const options = this.random.shuffled(REWARDS).slice(0, this.tuning.rewards).map((name) => {
      const card = CARDS[name]!;
      const onPick = (): void => {
        this.store.deck.push(name);
        this.win();
      };
      return { label: `${card.title} (${card.cost})`, sprite: card.sprite, detail: this.describe(card).join("\n"), onPick };
    });
    this.ask({ title: "Add a card to your deck", options });
  }
}

import type { EntityKey, Store } from "./design";

/** What the player carries from level to level, by entity kind. The HUD shows it. */
export class Inventory {
  readonly #store: Store;

  /** @internal */
  constructor(store: Store) {
    this.#store = store;
  }

  count(item: EntityKey): number {
    return this.#store.items[item] ?? 0;
  }

  add(item: EntityKey, count = 1): void {
    this.#store.items[item] = this.count(item) + count;
  }

  /** Takes nothing, and gives false, if there are too few. */
  take(item: EntityKey, count = 1): boolean {
    if (this.count(item) < count) return false;
    this.add(item, -count);
    return true;
  }
}

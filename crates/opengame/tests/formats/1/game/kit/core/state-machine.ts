export interface StateHooks {
  enter?(): void;
  tick?(dt: number): void;
  exit?(): void;
}

/** Call `tick` yourself. The first state's `enter` is not called. */
export class StateMachine<State extends string> {
  /** Seconds in the current state. */
  age = 0;
  #current: State;
  readonly #states: Record<State, StateHooks>;

  constructor(first: NoInfer<State>, states: Record<State, StateHooks>) {
    this.#current = first;
    this.#states = states;
  }

  get current(): State {
    return this.#current;
  }

  go(state: State): void {
    this.#states[this.#current].exit?.();
    this.#current = state;
    this.age = 0;
    this.#states[state].enter?.();
  }

  tick(dt: number): void {
    this.age += dt;
    this.#states[this.#current].tick?.(dt);
  }
}

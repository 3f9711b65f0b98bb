- id: cooldown
  level: 2
  signature: class Cooldown
  ask: new Cooldown(seconds) starts ready. use() returns whether it was ready, and if so starts the wait. tick(dt) passes time; it is ready again once seconds have passed.
  solution: |
    class Cooldown {
      constructor(seconds) {
        this.seconds = seconds;
        this.wait = 0;
      }
      use() {
        if (this.wait > 0) return false;
        this.wait = this.seconds;
        return true;
      }
      tick(dt) {
        this.wait -= dt;
      }
    }
  mistake: ["this.wait = this.seconds", "this.wait += this.seconds"]
  tests: |
    const c = new Cooldown(2); [c.use(), c.use()] => [true, false]
    const c = new Cooldown(2); c.use(); c.tick(2); [c.use(), c.use()] => [true, false]
    const c = new Cooldown(2); c.use(); c.tick(1); const first = c.use(); c.tick(1); [first, c.use()] => [false, true]
    const c = new Cooldown(1); c.tick(50); [c.use(), c.use(), c.use()] => [true, false, false]
    const c = new Cooldown(0); [c.use(), c.use()] => [true, true]

- id: magazine
  level: 2
  held_out: true
  signature: class Gun
  ask: new Gun(size, reserve) starts with size bullets in its property ammo. fire() uses one and returns true, or returns false if it is empty. reload() moves as many as fit from its property reserve.
  solution: |
    class Gun {
      constructor(size, reserve) {
        Object.assign(this, { size, reserve, ammo: size });
      }
      fire() {
        if (this.ammo === 0) return false;
        this.ammo--;
        return true;
      }
      reload() {
        const moved = Math.min(this.size - this.ammo, this.reserve);
        this.ammo += moved;
        this.reserve -= moved;
      }
    }
  mistake: ["Math.min(this.size - this.ammo, this.reserve)", "this.size - this.ammo"]
  tests: |
    const g = new Gun(1, 0); [g.fire(), g.fire(), g.ammo] => [true, false, 0]
    const g = new Gun(6, 10); g.fire(); g.fire(); g.reload(); [g.ammo, g.reserve] => [6, 8]
    const g = new Gun(3, 1); g.fire(); g.fire(); g.fire(); g.reload(); [g.ammo, g.reserve] => [1, 0]
    const g = new Gun(4, 9); g.reload(); [g.ammo, g.reserve] => [4, 9]
    const g = new Gun(1, 1); g.fire(); g.reload(); [g.fire(), g.fire()] => [true, false]

- id: undo-moves
  level: 3
  signature: class History
  ask: new History(state) remembers a puzzle's states. push(state) records a move and forgets what was undone. undo() and redo() step if they can, and return the state that is then current.
  solution: |
    class History {
      constructor(state) {
        this.states = [state];
        this.at = 0;
      }
      push(state) {
        this.states.length = ++this.at;
        this.states.push(state);
      }
      undo() {
        this.at = Math.max(0, this.at - 1);
        return this.states[this.at];
      }
      redo() {
        this.at = Math.min(this.states.length - 1, this.at + 1);
        return this.states[this.at];
      }
    }
  mistake: ["this.states.length = ++this.at", "this.at = this.states.length"]
  tests: |
    const h = new History("a"); [h.undo(), h.redo()] => ["a", "a"]
    const h = new History(0); h.push(1); h.push(2); [h.undo(), h.undo(), h.undo()] => [1, 0, 0]
    const h = new History(0); h.push(1); [h.undo(), h.redo(), h.redo()] => [0, 1, 1]
    const h = new History(0); h.push(1); h.undo(); h.push(5); [h.redo(), h.undo()] => [5, 0]
    const h = new History(7); h.undo(); h.undo(); h.push(8); [h.undo(), h.redo()] => [7, 8]

- id: combo-score
  level: 2
  signature: function comboScore(times, gap)
  ask: Hits land at the ascending times. A hit at most gap after the one before raises the combo by 1, and any other sets it to 1. Each hit scores 10 times the combo. Return the total.
  solution: |
    function comboScore(times, gap) {
      let combo = 0, total = 0;
      times.forEach((time, index) => {
        combo = time - times[index - 1] <= gap ? combo + 1 : 1;
        total += 10 * combo;
      });
      return total;
    }
  mistake: ["times[index - 1]", "times[0]"]
  tests: |
    comboScore([], 1) => 0
    comboScore([0.5], 1) => 10
    comboScore([0, 1, 2], 1) => 60
    comboScore([0, 1, 5, 6], 2) => 60
    comboScore([0, 3, 6, 9], 2) => 40

- id: fixed-step
  level: 2
  signature: function stepsPerFrame(frames, step)
  ask: A game loop adds each frame's milliseconds to an accumulator, and runs as many whole physics steps as fit, keeping the remainder. Return the number of steps run in each frame.
  solution: |
    function stepsPerFrame(frames, step) {
      let spare = 0;
      return frames.map((frame) => {
        const steps = Math.floor((spare += frame) / step);
        spare %= step;
        return steps;
      });
    }
  mistake: ["spare %= step", "spare = 0"]
  tests: |
    stepsPerFrame([16, 16], 16) => [1, 1]
    stepsPerFrame([7, 7, 7], 10) => [0, 1, 1]
    stepsPerFrame([55, 5], 20) => [2, 1]
    stepsPerFrame([], 10) => []
    stepsPerFrame([100, 0, 9], 10) => [10, 0, 0]

- id: format-clock
  level: 2
  held_out: true
  signature: function formatClock(seconds)
  ask: Return a countdown's seconds, rounded up, as minutes, a colon and two digits of seconds. Negative time shows as zero.
  solution: |
    function formatClock(seconds) {
      const whole = Math.max(0, Math.ceil(seconds));
      return Math.floor(whole / 60) + ":" + String(whole % 60).padStart(2, "0");
    }
  mistake: ["ceil", "floor"]
  tests: |
    formatClock(75) => "1:15"
    formatClock(5) => "0:05"
    formatClock(59.2) => "1:00"
    formatClock(-3) => "0:00"
    formatClock(3600) => "60:00"

- id: ping-pong-frame
  level: 2
  signature: function pingPongFrame(tick, frameCount)
  ask: An animation shows one frame a tick, from frame 0 to its last and back again, forever, without showing either end twice in a row. Return the frame at the tick.
  solution: |
    function pingPongFrame(tick, frameCount) {
      const period = Math.max(1, 2 * frameCount - 2), at = tick % period;
      return Math.min(at, period - at);
    }
  mistake: ["2 * frameCount - 2", "2 * frameCount - 1"]
  tests: |
    pingPongFrame(2, 4) => 2
    pingPongFrame(4, 4) => 2
    pingPongFrame(6, 4) => 0
    pingPongFrame(9, 4) => 3
    pingPongFrame(5, 1) => 0
    pingPongFrame(7, 2) => 1

- id: rhythm-judge
  level: 2
  signature: function judge(beats, time)
  ask: Judge a key press by its distance in milliseconds from the nearest beat in the array. Return "perfect" for at most 30, "good" for at most 100, and otherwise "miss".
  solution: |
    function judge(beats, time) {
      const error = Math.min(...beats.map((beat) => Math.abs(beat - time)));
      if (error <= 30) return "perfect";
      return error <= 100 ? "good" : "miss";
    }
  mistake: ["Math.abs(beat - time)", "beat - time"]
  tests: |
    judge([500, 1000], 1030) => "perfect"
    judge([500, 1000], 420) => "good"
    judge([500, 1000], 750) => "miss"
    judge([], 0) => "miss"
    judge([100, 200], 185) => "perfect"
    judge([300], 400) => "good"

- id: poison-ticks
  level: 3
  signature: function tickEffects(health, effects)
  ask: Each effect is {damage, turns}; negative damage heals. Apply all of them together, keeping health from 0 to 100, then count each down a turn and drop those that have ended. Return {health, effects}.
  solution: |
    function tickEffects(health, effects) {
      const damage = effects.reduce((sum, effect) => sum + effect.damage, 0);
      return {
        health: Math.max(0, Math.min(100, health - damage)),
        effects: effects.map((effect) => ({ ...effect, turns: effect.turns - 1 })).filter((effect) => effect.turns > 0),
      };
    }
  mistake: ["turns > 0", "turns >= 0"]
  tests: |
    tickEffects(50, [{damage: 5, turns: 3}]) => {"health": 45, "effects": [{"damage": 5, "turns": 2}]}
    tickEffects(3, [{damage: 5, turns: 1}]) => {"health": 0, "effects": []}
    tickEffects(98, [{damage: -9, turns: 1}]) => {"health": 100, "effects": []}
    tickEffects(4, [{damage: 10, turns: 1}, {damage: -8, turns: 2}]) => {"health": 2, "effects": [{"damage": -8, "turns": 1}]}
    tickEffects(70, []) => {"health": 70, "effects": []}

- id: wave-schedule
  level: 3
  signature: function spawnTimes(groups)
  ask: Each group of a wave is {kind, start, count, every}, and spawns count enemies, one each every seconds from start. Return [time, kind] for all of them by time, earlier groups first on a tie.
  solution: |
    function spawnTimes(groups) {
      const spawns = groups.flatMap(({ kind, start, count, every }) =>
        Array.from({ length: count }, (_, index) => [start + index * every, kind]));
      return spawns.sort((a, b) => a[0] - b[0]);
    }
  mistake: ["(a, b) => a[0] - b[0]", ""]
  tests: |
    spawnTimes([{kind: "bat", start: 0, count: 2, every: 3}]) => [[0, "bat"], [3, "bat"]]
    spawnTimes([{kind: "bat", start: 2, count: 2, every: 8}, {kind: "orc", start: 5, count: 1, every: 1}]) => [[2, "bat"], [5, "orc"], [10, "bat"]]
    spawnTimes([{kind: "orc", start: 1, count: 1, every: 1}, {kind: "bat", start: 1, count: 1, every: 1}]) => [[1, "orc"], [1, "bat"]]
    spawnTimes([{kind: "imp", start: 4, count: 0, every: 1}]) => []
    spawnTimes([{kind: "imp", start: 0.5, count: 3, every: 0.25}]) => [[0.5, "imp"], [0.75, "imp"], [1, "imp"]]

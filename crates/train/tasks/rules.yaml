- id: add-to-stacks
  level: 3
  signature: function addItems(slots, item, count, stackSize)
  ask: Each inventory slot is {item, count} or null. Top up the item's stacks to stackSize from the left, then fill empty slots from the left. Return {slots, left}, where left is how many did not fit.
  solution: |
    function addItems(slots, item, count, stackSize) {
      let left = count;
      const fill = (held) => {
        const moved = Math.min(left, stackSize - held);
        left -= moved;
        return { item, count: held + moved };
      };
      const topped = slots.map((slot) => (slot?.item === item ? fill(slot.count) : slot));
      return { slots: topped.map((slot) => slot ?? (left ? fill(0) : null)), left };
    }
  mistake: ["stackSize - held", "stackSize"]
  tests: |
    addItems([null, null], "gem", 2, 5) => {"slots": [{"item": "gem", "count": 2}, null], "left": 0}
    addItems([null, {item: "gem", count: 4}], "gem", 3, 5) => {"slots": [{"item": "gem", "count": 2}, {"item": "gem", "count": 5}], "left": 0}
    addItems([{item: "axe", count: 1}], "gem", 3, 5) => {"slots": [{"item": "axe", "count": 1}], "left": 3}
    addItems([null], "log", 12, 10) => {"slots": [{"item": "log", "count": 10}], "left": 2}
    addItems([], "log", 1, 10) => {"slots": [], "left": 1}

- id: craft-count
  level: 2
  signature: function craftable(inventory, recipe)
  ask: Both map item names to counts. Return how many times the recipe can be crafted from the inventory.
  solution: |
    function craftable(inventory, recipe) {
      return Math.min(...Object.entries(recipe).map(([item, need]) => Math.floor((inventory[item] ?? 0) / need)));
    }
  mistake: ["Math.min", "Math.max"]
  tests: |
    craftable({wood: 7}, {wood: 2}) => 3
    craftable({wood: 9, iron: 2}, {wood: 1, iron: 2}) => 1
    craftable({wood: 9}, {wood: 1, iron: 1}) => 0
    craftable({herb: 20, jar: 6, gem: 1}, {herb: 4, jar: 1}) => 5
    craftable({}, {herb: 1}) => 0

- id: turn-order
  level: 2
  held_out: true
  signature: function turnOrder(units)
  ask: Each unit is {name, speed, hp}. Return the names of those with hp above 0, fastest first, and alphabetically where speeds are equal.
  solution: |
    function turnOrder(units) {
      const living = units.filter((unit) => unit.hp > 0);
      return living.sort((a, b) => b.speed - a.speed || (a.name < b.name ? -1 : 1)).map((unit) => unit.name);
    }
  mistake: [" || (a.name < b.name ? -1 : 1)", ""]
  tests: |
    turnOrder([{name: "orc", speed: 2, hp: 5}, {name: "elf", speed: 10, hp: 5}]) => ["elf", "orc"]
    turnOrder([{name: "rat", speed: 3, hp: 1}, {name: "bat", speed: 3, hp: 1}]) => ["bat", "rat"]
    turnOrder([{name: "imp", speed: 9, hp: 0}, {name: "ox", speed: 1, hp: 4}]) => ["ox"]
    turnOrder([]) => []
    turnOrder([{name: "a", speed: 1, hp: 1}, {name: "b", speed: 3, hp: 1}, {name: "c", speed: 2, hp: 1}]) => ["b", "c", "a"]

- id: shield-then-health
  level: 2
  signature: function absorb(unit, damage)
  ask: The unit is {shield, health}. Damage drains the shield first and the health after, and neither goes below 0. Return the new {shield, health}.
  solution: |
    function absorb({ shield, health }, damage) {
      const blocked = Math.min(shield, damage);
      return { shield: shield - blocked, health: Math.max(0, health - (damage - blocked)) };
    }
  mistake: ["(damage - blocked)", "(shield ? 0 : damage)"]
  tests: |
    absorb({shield: 10, health: 20}, 4) => {"shield": 6, "health": 20}
    absorb({shield: 3, health: 20}, 8) => {"shield": 0, "health": 15}
    absorb({shield: 0, health: 5}, 9) => {"shield": 0, "health": 0}
    absorb({shield: 7, health: 1}, 7) => {"shield": 0, "health": 1}
    absorb({shield: 2, health: 2}, 0) => {"shield": 2, "health": 2}

- id: level-from-experience
  level: 2
  signature: function levelOf(xp)
  ask: A hero starts at level 1, and going from level n to the next uses up 100 times n experience. Return {level, rest} for a total of xp, where rest is what is left over.
  solution: |
    function levelOf(xp) {
      let level = 1;
      while (xp >= level * 100) xp -= 100 * level++;
      return { level, rest: xp };
    }
  mistake: ["while", "if"]
  tests: |
    levelOf(0) => {"level": 1, "rest": 0}
    levelOf(100) => {"level": 2, "rest": 0}
    levelOf(299) => {"level": 2, "rest": 199}
    levelOf(650) => {"level": 4, "rest": 50}
    levelOf(4500) => {"level": 10, "rest": 0}

- id: loot-table
  level: 2
  signature: function pickLoot(table, roll)
  ask: The table is an array of [item, weight], and the roll is in [0, 1). The items share that range in order, in proportion to weight, each including its lower end. Return the item rolled.
  solution: |
    function pickLoot(table, roll) {
      let rest = roll * table.reduce((sum, [, weight]) => sum + weight, 0);
      return table.find(([, weight]) => (rest -= weight) < 0)[0];
    }
  mistake: ["< 0", "<= 0"]
  tests: |
    pickLoot([["coin", 3], ["gem", 1]], 0.5) => "coin"
    pickLoot([["coin", 3], ["gem", 1]], 0.75) => "gem"
    pickLoot([["dust", 0], ["ring", 2]], 0) => "ring"
    pickLoot([["a", 10], ["b", 20], ["c", 70]], 0.25) => "b"
    pickLoot([["a", 10], ["b", 20], ["c", 70]], 0.999) => "c"

- id: blackjack-hand
  level: 2
  held_out: true
  signature: function handValue(cards)
  ask: Blackjack cards are the strings "2" to "10", "J", "Q", "K" (10 each) and "A" (1 or 11). Return the highest total that is at most 21, or the lowest total if there is none.
  solution: |
    function handValue(cards) {
      const low = cards.reduce((sum, card) => sum + (card === "A" ? 1 : Number(card) || 10), 0);
      return cards.includes("A") && low <= 11 ? low + 10 : low;
    }
  mistake: [" && low <= 11", ""]
  tests: |
    handValue(["2", "9"]) => 11
    handValue(["A", "K"]) => 21
    handValue(["A", "A", "7"]) => 19
    handValue(["A", "Q", "5"]) => 16
    handValue(["10", "J", "4"]) => 24

- id: word-guess
  level: 3
  signature: function markGuess(secret, guess)
  ask: Mark a Wordle guess. Return a string with "G" for a letter in the right place, "Y" for one that is elsewhere in the secret, and "-" otherwise. Each letter of the secret gives one mark at most, greens first and then from the left.
  solution: |
    function markGuess(secret, guess) {
      const spare = [...secret].filter((letter, index) => letter !== guess[index]);
      return [...guess].map((letter, index) => {
        if (letter === secret[index]) return "G";
        if (!spare.includes(letter)) return "-";
        spare.splice(spare.indexOf(letter), 1);
        return "Y";
      }).join("");
    }
  mistake: ["spare.splice(spare.indexOf(letter), 1);", ""]
  tests: |
    markGuess("crane", "crane") => "GGGGG"
    markGuess("crane", "moist") => "-----"
    markGuess("stone", "notes") => "YYYYY"
    markGuess("abide", "speed") => "--Y-Y"
    markGuess("those", "geese") => "---GG"

- id: bowling-score
  level: 3
  signature: function bowlingScore(rolls)
  ask: Return the score of a whole game of ten-pin bowling from the array of pins felled by each roll. A strike adds the next two rolls, and a spare the next one.
  solution: |
    function bowlingScore(rolls) {
      let score = 0;
      for (let frame = 0, at = 0; frame < 10; frame++) {
        const two = rolls[at] + rolls[at + 1];
        score += two >= 10 ? two + rolls[at + 2] : two;
        at += rolls[at] === 10 ? 1 : 2;
      }
      return score;
    }
  mistake: ["two >= 10", "rolls[at] === 10"]
  tests: |
    bowlingScore(Array(20).fill(1)) => 20
    bowlingScore(Array(12).fill(10)) => 300
    bowlingScore(Array(21).fill(5)) => 150
    bowlingScore([10, 3, 4, ...Array(16).fill(0)]) => 24
    bowlingScore([...Array(18).fill(0), 7, 3, 6]) => 16

- id: unlocked-skills
  level: 2
  signature: function available(tree, owned)
  ask: The tree maps each skill to an array of the skills that it needs. Return, sorted, the skills that are not in the array owned and whose needs all are.
  solution: |
    function available(tree, owned) {
      const has = (skill) => owned.includes(skill);
      return Object.keys(tree).filter((skill) => !has(skill) && tree[skill].every(has)).sort();
    }
  mistake: ["every", "some"]
  tests: |
    available({run: [], dash: ["run"]}, []) => ["run"]
    available({run: [], dash: ["run"]}, ["run"]) => ["dash"]
    available({ice: [], fire: [], steam: ["ice", "fire"]}, ["ice"]) => ["fire"]
    available({ice: [], fire: []}, []) => ["fire", "ice"]
    available({run: []}, ["run"]) => []

- id: tower-target
  level: 2
  signature: function pickTarget(tower, creeps)
  ask: The tower is {x, y, range} and each creep is {id, x, y, progress}. Return the id of the creep with the most progress among those at most range away, or null.
  solution: |
    function pickTarget(tower, creeps) {
      const near = creeps.filter((creep) => Math.hypot(creep.x - tower.x, creep.y - tower.y) <= tower.range);
      return near.sort((a, b) => b.progress - a.progress)[0]?.id ?? null;
    }
  mistake: ["?? null", "|| null"]
  tests: |
    pickTarget({x: 0, y: 0, range: 5}, [{id: 0, x: 3, y: 4, progress: 1}]) => 0
    pickTarget({x: 0, y: 0, range: 5}, [{id: 1, x: 4, y: 4, progress: 1}]) => null
    pickTarget({x: 0, y: 0, range: 5}, [{id: 1, x: 1, y: 0, progress: 2}, {id: 2, x: 4, y: 0, progress: 8}]) => 2
    pickTarget({x: 9, y: 9, range: 2}, [{id: 7, x: 9, y: 8, progress: 1}, {id: 8, x: 0, y: 0, progress: 9}]) => 7
    pickTarget({x: 0, y: 0, range: 5}, []) => null

- id: rock-paper-scissors
  level: 2
  held_out: true
  signature: function duel(mine, theirs)
  ask: Each move is "rock", "paper" or "scissors". Return "win", "lose" or "draw", from my side.
  solution: |
    function duel(mine, theirs) {
      if (mine === theirs) return "draw";
      return { rock: "scissors", paper: "rock", scissors: "paper" }[mine] === theirs ? "win" : "lose";
    }
  mistake: ["[mine] === theirs", "[theirs] === mine"]
  tests: |
    duel("rock", "scissors") => "win"
    duel("rock", "paper") => "lose"
    duel("paper", "paper") => "draw"
    duel("scissors", "paper") => "win"
    duel("paper", "scissors") => "lose"
    duel("paper", "rock") => "win"

- id: guard-state
  level: 2
  signature: function nextState(state, distance, health)
  ask: A guard's state is "patrol", "chase" or "flee". With health below 20 it flees. Otherwise it chases if the distance is below 100, keeps up a chase while the distance is below 200, and else patrols. Return the next state.
  solution: |
    function nextState(state, distance, health) {
      if (health < 20) return "flee";
      return distance < (state === "chase" ? 200 : 100) ? "chase" : "patrol";
    }
  mistake: ["? 200", "? 100"]
  tests: |
    nextState("patrol", 50, 100) => "chase"
    nextState("patrol", 150, 100) => "patrol"
    nextState("chase", 150, 100) => "chase"
    nextState("chase", 200, 100) => "patrol"
    nextState("chase", 10, 19) => "flee"
    nextState("flee", 100, 20) => "patrol"

- id: leaderboard-ranks
  level: 2
  signature: function ranks(scores)
  ask: Return each score's rank, in the same order, with 1 for the highest. Equal scores share a rank, and the ranks that they cover are skipped.
  solution: |
    function ranks(scores) {
      return scores.map((score) => 1 + scores.filter((other) => other > score).length);
    }
  mistake: ["scores.filter", "[...new Set(scores)].filter"]
  tests: |
    ranks([10, 30, 20]) => [3, 1, 2]
    ranks([50, 50, 40]) => [1, 1, 3]
    ranks([7]) => [1]
    ranks([9, 100, 9, 2]) => [2, 1, 2, 4]
    ranks([]) => []

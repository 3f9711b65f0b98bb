- id: add-score
  level: 1
  signature: function addScore(score, points)
  ask: Return the score plus the points.
  solution: |
    function addScore(score, points) {
      return score + points;
    }
  mistake: ["+ points", "+ 1"]
  tests: |
    addScore(0, 1) => 1
    addScore(10, 5) => 15
    addScore(99, 0) => 99
    addScore(250, 250) => 500
    addScore(7, -3) => 4

- id: is-alive
  level: 1
  signature: function isAlive(health)
  ask: Return true if the health is greater than 0, and false otherwise.
  solution: |
    function isAlive(health) {
      return health > 0;
    }
  mistake: ["> 0", ">= 0"]
  tests: |
    isAlive(100) => true
    isAlive(0) => false
    isAlive(1) => true
    isAlive(-4) => false
    isAlive(0.5) => true

- id: coin-value
  level: 1
  signature: function coinValue(gold, silver)
  ask: A gold coin is worth 10 points and a silver coin 1 point. Return the total points.
  solution: |
    function coinValue(gold, silver) {
      return gold * 10 + silver;
    }
  mistake: ["gold * 10 + silver", "(gold + silver) * 10"]
  tests: |
    coinValue(1, 0) => 10
    coinValue(0, 7) => 7
    coinValue(3, 4) => 34
    coinValue(12, 25) => 145
    coinValue(0, 0) => 0

- id: best-score
  level: 1
  held_out: true
  signature: function bestScore(record, score)
  ask: Return the larger of the record and the score.
  solution: |
    function bestScore(record, score) {
      return Math.max(record, score);
    }
  mistake: ["Math.max(record, score)", "score"]
  tests: |
    bestScore(10, 20) => 20
    bestScore(300, 20) => 300
    bestScore(5, 5) => 5
    bestScore(-8, -2) => -2
    bestScore(0, -1) => 0

- id: take-damage
  level: 1
  signature: function takeDamage(health, damage)
  ask: Return the health minus the damage, but never less than 0.
  solution: |
    function takeDamage(health, damage) {
      return Math.max(0, health - damage);
    }
  mistake: ["Math.max(0, health - damage)", "health - damage"]
  tests: |
    takeDamage(10, 3) => 7
    takeDamage(5, 9) => 0
    takeDamage(100, 0) => 100
    takeDamage(4, 4) => 0
    takeDamage(50, 12.5) => 37.5

- id: move-by-speed
  level: 1
  held_out: true
  signature: function move(x, speed, seconds)
  ask: Return the new position, which is x plus speed times seconds.
  solution: |
    function move(x, speed, seconds) {
      return x + speed * seconds;
    }
  mistake: [" * seconds", ""]
  tests: |
    move(0, 5, 1) => 5
    move(10, 4, 2) => 18
    move(100, -60, 0.5) => 70
    move(3, 9, 0) => 3
    move(-20, 8, 3) => 4

- id: total-weight
  level: 1
  signature: function totalWeight(weights)
  ask: Return the sum of the numbers in the array of item weights.
  solution: |
    function totalWeight(weights) {
      return weights.reduce((sum, weight) => sum + weight, 0);
    }
  mistake: ["sum + weight", "weight"]
  tests: |
    totalWeight([1, 2, 3]) => 6
    totalWeight([]) => 0
    totalWeight([9]) => 9
    totalWeight([0.5, 0.25]) => 0.75
    totalWeight([10, 0, 10, 5]) => 25

- id: has-item
  level: 1
  signature: function hasItem(inventory, item)
  ask: The inventory is an array of strings. Return true if it includes the item, and false otherwise.
  solution: |
    function hasItem(inventory, item) {
      return inventory.includes(item);
    }
  mistake: ["includes(item)", "indexOf(item) > 0"]
  tests: |
    hasItem(["key", "map"], "key") => true
    hasItem(["key", "map"], "rope") => false
    hasItem([], "key") => false
    hasItem(["bow", "axe", "gem"], "gem") => true
    hasItem(["keyring"], "key") => false

- id: score-label
  level: 1
  signature: function scoreLabel(score)
  ask: 'Return the string "Score: " followed by the score.'
  solution: |
    function scoreLabel(score) {
      return "Score: " + score;
    }
  mistake: ["+ score;", '+ (score || "");']
  tests: |
    scoreLabel(0) => "Score: 0"
    scoreLabel(7) => "Score: 7"
    scoreLabel(1200) => "Score: 1200"
    scoreLabel(-5) => "Score: -5"
    scoreLabel(42) => "Score: 42"

- id: is-boss-wave
  level: 1
  held_out: true
  signature: function isBossWave(wave)
  ask: Return true if the wave number is divisible by 5, and false otherwise.
  solution: |
    function isBossWave(wave) {
      return wave % 5 === 0;
    }
  mistake: ["wave % 5 === 0", "wave === 5"]
  tests: |
    isBossWave(5) => true
    isBossWave(1) => false
    isBossWave(20) => true
    isBossWave(14) => false
    isBossWave(35) => true
    isBossWave(51) => false

- id: clamp-paddle
  level: 1
  signature: function clamp(x, min, max)
  ask: Keep a paddle on screen. Return min if x is below min, max if x is above max, and x otherwise.
  solution: |
    function clamp(x, min, max) {
      return Math.min(max, Math.max(min, x));
    }
  mistake: ["Math.max(min, x)", "x"]
  tests: |
    clamp(5, 0, 10) => 5
    clamp(-3, 0, 10) => 0
    clamp(900, 40, 760) => 760
    clamp(10, 40, 760) => 40
    clamp(-2, -5, 5) => -2

- id: health-percent
  level: 1
  signature: function healthPercent(health, maxHealth)
  ask: Return the health divided by maxHealth, times 100.
  solution: |
    function healthPercent(health, maxHealth) {
      return (health / maxHealth) * 100;
    }
  mistake: ["/ maxHealth", "/ 100"]
  tests: |
    healthPercent(50, 100) => 50
    healthPercent(1, 4) => 25
    healthPercent(0, 30) => 0
    healthPercent(80, 80) => 100
    healthPercent(3, 8) => 37.5

- id: tile-of-pixel
  level: 1
  signature: function tileOf(pixel, tileSize)
  ask: Return the pixel divided by tileSize, rounded down.
  solution: |
    function tileOf(pixel, tileSize) {
      return Math.floor(pixel / tileSize);
    }
  mistake: ["floor", "trunc"]
  tests: |
    tileOf(64, 32) => 2
    tileOf(31, 32) => 0
    tileOf(100, 16) => 6
    tileOf(-1, 32) => -1
    tileOf(480, 48) => 10

- id: top-card
  level: 1
  held_out: true
  signature: function topCard(deck)
  ask: Return the last element of the array deck, which is never empty.
  solution: |
    function topCard(deck) {
      return deck[deck.length - 1];
    }
  mistake: ["deck.length - 1", "0"]
  tests: |
    topCard([1, 2, 3]) => 3
    topCard(["ace"]) => "ace"
    topCard(["jack", "queen"]) => "queen"
    topCard([9, 4, 7, 2]) => 2
    topCard([5, 5, 0]) => 0

- id: horizontal-input
  level: 1
  signature: function direction(left, right)
  ask: The arguments say which keys are held. Return -1 for only left, 1 for only right, and 0 for both or neither.
  solution: |
    function direction(left, right) {
      return Number(right) - Number(left);
    }
  mistake: ["Number(right) - Number(left)", "left ? -1 : Number(right)"]
  tests: |
    direction(true, false) => -1
    direction(false, true) => 1
    direction(true, true) => 0
    direction(false, false) => 0

- id: critical-hit
  level: 1
  signature: function hitDamage(damage, isCritical)
  ask: Return twice the damage if isCritical is true, and the damage otherwise.
  solution: |
    function hitDamage(damage, isCritical) {
      return isCritical ? damage * 2 : damage;
    }
  mistake: ["* 2", "+ 2"]
  tests: |
    hitDamage(10, true) => 20
    hitDamage(10, false) => 10
    hitDamage(3, true) => 6
    hitDamage(45, false) => 45
    hitDamage(0, true) => 0

- id: lerp-camera
  level: 1
  signature: function lerp(start, end, t)
  ask: Return the linear interpolation from start to end by the fraction t, to move a camera smoothly.
  solution: |
    function lerp(start, end, t) {
      return start + (end - start) * t;
    }
  mistake: ["(end - start)", "end"]
  tests: |
    lerp(0, 10, 0.5) => 5
    lerp(20, 40, 0) => 20
    lerp(20, 40, 1) => 40
    lerp(100, 0, 0.25) => 75
    lerp(-8, 8, 0.75) => 4

- id: can-jump
  level: 1
  held_out: true
  signature: function canJump(onGround, onLadder)
  ask: Return true if onGround or onLadder is true, and false otherwise.
  solution: |
    function canJump(onGround, onLadder) {
      return onGround || onLadder;
    }
  mistake: [" || onLadder", ""]
  tests: |
    canJump(true, false) => true
    canJump(false, true) => true
    canJump(false, false) => false
    canJump(true, true) => true

- id: next-turn
  level: 1
  signature: function nextTurn(current, playerCount)
  ask: Return the index of the next player, which is current plus 1, modulo playerCount.
  solution: |
    function nextTurn(current, playerCount) {
      return (current + 1) % playerCount;
    }
  mistake: [" % playerCount", ""]
  tests: |
    nextTurn(0, 2) => 1
    nextTurn(1, 2) => 0
    nextTurn(2, 4) => 3
    nextTurn(3, 4) => 0
    nextTurn(4, 6) => 5

- id: distance
  level: 1
  signature: function distance(x1, y1, x2, y2)
  ask: Return the Euclidean distance between a player at (x1, y1) and an enemy at (x2, y2).
  solution: |
    function distance(x1, y1, x2, y2) {
      return Math.hypot(x2 - x1, y2 - y1);
    }
  mistake: ["Math.hypot(x2 - x1, y2 - y1)", "Math.abs(x2 - x1) + Math.abs(y2 - y1)"]
  tests: |
    distance(0, 0, 3, 4) => 5
    distance(2, 2, 2, 2) => 0
    distance(1, 1, 6, 13) => 13
    distance(5, 0, -5, 0) => 10
    distance(0, 7, 0, 1) => 6

- id: living-enemies
  level: 1
  held_out: true
  signature: function countAlive(healths)
  ask: Return how many numbers in the array healths are greater than 0.
  solution: |
    function countAlive(healths) {
      return healths.filter((health) => health > 0).length;
    }
  mistake: ["> 0", "!== 0"]
  tests: |
    countAlive([3, 0, 5]) => 2
    countAlive([]) => 0
    countAlive([1, 1, 1]) => 3
    countAlive([-2, 0, 9]) => 1
    countAlive([0, 0]) => 0

- id: stars-for-time
  level: 1
  signature: function stars(seconds)
  ask: Return 3 if seconds is less than 30, 2 if it is less than 60, and 1 otherwise.
  solution: |
    function stars(seconds) {
      if (seconds < 30) return 3;
      return seconds < 60 ? 2 : 1;
    }
  mistake: ["< 30", "<= 30"]
  tests: |
    stars(12) => 3
    stars(30) => 2
    stars(59.9) => 2
    stars(60) => 1
    stars(400) => 1
    stars(29) => 3

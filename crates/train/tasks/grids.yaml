- id: count-mines
  level: 2
  signature: function minesAround(rows, x, y)
  ask: The board is an array of strings, with "*" for a mine. Return how many of the up to 8 cells around column x, row y hold one.
  solution: |
    function minesAround(rows, x, y) {
      let count = 0;
      for (const dy of [-1, 0, 1]) {
        for (const dx of [-1, 0, 1]) if ((dx || dy) && rows[y + dy]?.[x + dx] === "*") count++;
      }
      return count;
    }
  mistake: ["(dx || dy) && ", ""]
  tests: |
    minesAround(["***", "*.*", "***"], 1, 1) => 8
    minesAround(["*.", ".*"], 0, 0) => 1
    minesAround(["..*", "..."], 0, 1) => 0
    minesAround(["*.*.", "..**"], 3, 0) => 3
    minesAround(["*"], 0, 0) => 0

- id: find-matches
  level: 3
  signature: function findMatches(rows)
  ask: A match-3 board is an array of strings. Return [x, y] for each cell in a horizontal or vertical run of 3 or more equal gems, once each, in reading order.
  solution: |
    function findMatches(rows) {
      const cells = [];
      rows.forEach((row, y) => [...row].forEach((gem, x) => {
        const isRun = (dx, dy) => [-2, -1, 0].some((start) =>
          [0, 1, 2].every((step) => rows[y + (start + step) * dy]?.[x + (start + step) * dx] === gem));
        if (isRun(1, 0) || isRun(0, 1)) cells.push([x, y]);
      }));
      return cells;
    }
  mistake: [" || isRun(0, 1)", ""]
  tests: |
    findMatches(["aaab"]) => [[0, 0], [1, 0], [2, 0]]
    findMatches(["ab", "ba", "ab"]) => []
    findMatches(["ab", "cb", "ab"]) => [[1, 0], [1, 1], [1, 2]]
    findMatches(["aaa", "bca", "cba"]) => [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]
    findMatches(["rgggg"]) => [[1, 0], [2, 0], [3, 0], [4, 0]]

- id: drop-gems
  level: 3
  held_out: true
  signature: function dropGems(rows)
  ask: The board is an array of strings, top row first, with "." for a gap. Let every gem fall to the bottom of its column, and return the board.
  solution: |
    function dropGems(rows) {
      const columns = [...rows[0]].map((_, x) =>
        rows.map((row) => row[x]).join("").replaceAll(".", "").padStart(rows.length, "."));
      return rows.map((_, y) => columns.map((column) => column[y]).join(""));
    }
  mistake: ["padStart", "padEnd"]
  tests: |
    dropGems(["a", "."]) => [".", "a"]
    dropGems(["ab", "c.", ".."]) => ["..", "a.", "cb"]
    dropGems(["..", "xy"]) => ["..", "xy"]
    dropGems(["r", ".", "g", "."]) => [".", ".", "r", "g"]
    dropGems(["a.c", ".b."]) => ["...", "abc"]

- id: shortest-path
  level: 3
  signature: function stepsToExit(rows)
  ask: A maze is an array of strings with a start "S", an exit "E" and walls "#". Return the fewest steps up, down, left or right from start to exit, or -1 if there is no way.
  solution: |
    function stepsToExit(rows) {
      const top = rows.findIndex((row) => row.includes("S"));
      const queue = [[rows[top].indexOf("S"), top, 0]], seen = new Set();
      while (queue.length) {
        const [x, y, steps] = queue.shift(), cell = rows[y]?.[x];
        if (!cell || cell === "#" || seen.has(x + "," + y)) continue;
        if (cell === "E") return steps;
        seen.add(x + "," + y);
        for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) queue.push([x + dx, y + dy, steps + 1]);
      }
      return -1;
    }
  mistake: ["shift", "pop"]
  tests: |
    stepsToExit(["S.E"]) => 2
    stepsToExit(["S#E"]) => -1
    stepsToExit(["S#E", ".#.", "..."]) => 6
    stepsToExit(["....", ".SE.", "...."]) => 1
    stepsToExit(["E...", "###.", "S..."]) => 8
    stepsToExit(["S#", "#E"]) => -1

- id: cheapest-route
  level: 3
  held_out: true
  signature: function cheapestRoute(costs)
  ask: Entering a cell of the 2D array costs its positive number. Return the least cost from the top left cell to the bottom right, moving up, down, left or right.
  solution: |
    function cheapestRoute(costs) {
      const best = costs.map((row) => row.map(() => Infinity)), open = [[0, 0, 0]];
      while (open.length) {
        const [cost, x, y] = open.sort((a, b) => b[0] - a[0]).pop();
        if (cost >= best[y][x]) continue;
        best[y][x] = cost;
        for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
          const step = costs[y + dy]?.[x + dx];
          if (step) open.push([cost + step, x + dx, y + dy]);
        }
      }
      return best.at(-1).at(-1);
    }
  mistake: [", [-1, 0], [0, -1]", ""]
  tests: |
    cheapestRoute([[5]]) => 0
    cheapestRoute([[1, 2], [7, 3]]) => 5
    cheapestRoute([[1, 9, 1], [1, 9, 1], [1, 1, 1]]) => 4
    cheapestRoute([[1, 50, 1, 1, 1], [1, 50, 1, 50, 1], [1, 1, 1, 50, 1]]) => 10
    cheapestRoute([[4, 4, 4, 4]]) => 12

- id: flood-fill
  level: 3
  signature: function floodFill(rows, x, y, colour)
  ask: The board is an array of strings. Paint the cell at column x, row y with the colour, a character, along with all cells of its old colour joined to it by sides. Return the board.
  solution: |
    function floodFill(rows, x, y, colour) {
      const cells = rows.map((row) => [...row]), old = cells[y][x];
      const paint = (x, y) => {
        if (cells[y]?.[x] !== old) return;
        cells[y][x] = colour;
        for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) paint(x + dx, y + dy);
      };
      if (old !== colour) paint(x, y);
      return cells.map((row) => row.join(""));
    }
  mistake: ["if (old !== colour) ", ""]
  tests: |
    floodFill(["aab"], 0, 0, "c") => ["ccb"]
    floodFill(["ab", "ba"], 0, 0, "c") => ["cb", "ba"]
    floodFill(["aa", "aa"], 1, 1, "a") => ["aa", "aa"]
    floodFill(["aba", "aaa"], 2, 0, "z") => ["zbz", "zzz"]
    floodFill(["rgr"], 1, 0, "r") => ["rrr"]

- id: slide-2048
  level: 2
  signature: function slideLeft(row)
  ask: Slide a row of the game 2048 to the left, where 0 is a gap. Equal neighbours merge into their sum, from the left, and each tile merges at most once. Return the row.
  solution: |
    function slideLeft(row) {
      const tiles = row.filter(Boolean), slid = [];
      while (tiles.length) slid.push(tiles[0] === tiles[1] ? tiles.shift() + tiles.shift() : tiles.shift());
      return row.map((_, index) => slid[index] ?? 0);
    }
  mistake: ["row.filter(Boolean)", "[...row]"]
  tests: |
    slideLeft([2, 2, 0, 0]) => [4, 0, 0, 0]
    slideLeft([2, 0, 0, 2]) => [4, 0, 0, 0]
    slideLeft([2, 2, 2, 2]) => [4, 4, 0, 0]
    slideLeft([4, 4, 8, 0]) => [8, 8, 0, 0]
    slideLeft([0, 2, 4, 8]) => [2, 4, 8, 0]
    slideLeft([2, 2, 2]) => [4, 2, 0]

- id: rotate-piece
  level: 2
  held_out: true
  signature: function rotateClockwise(piece)
  ask: A falling block is a rectangular 2D array, top row first. Return it turned 90 degrees clockwise.
  solution: |
    function rotateClockwise(piece) {
      return piece[0].map((_, x) => piece.map((row) => row[x]).reverse());
    }
  mistake: [".reverse()", ""]
  tests: |
    rotateClockwise([[1, 2], [3, 4]]) => [[3, 1], [4, 2]]
    rotateClockwise([[1, 1, 1, 1]]) => [[1], [1], [1], [1]]
    rotateClockwise([[1, 0], [1, 0], [1, 1]]) => [[1, 1, 1], [1, 0, 0]]
    rotateClockwise([[0, 1, 0], [1, 1, 1]]) => [[1, 0], [1, 1], [1, 0]]
    rotateClockwise([[7]]) => [[7]]

- id: clear-lines
  level: 2
  signature: function clearLines(rows)
  ask: The well is an array of strings, top row first, with "." for a gap. Remove each full row and add an empty one on top for it. Return {rows, cleared}, where cleared is the count.
  solution: |
    function clearLines(rows) {
      const kept = rows.filter((row) => row.includes(".")), cleared = rows.length - kept.length;
      const empty = Array(cleared).fill(".".repeat(rows[0].length));
      return { rows: [...empty, ...kept], cleared };
    }
  mistake: ["...empty, ...kept", "...kept, ...empty"]
  tests: |
    clearLines(["#.", "##"]) => {"rows": ["..", "#."], "cleared": 1}
    clearLines(["#.", ".#"]) => {"rows": ["#.", ".#"], "cleared": 0}
    clearLines(["ab", "cd"]) => {"rows": ["..", ".."], "cleared": 2}
    clearLines(["#..", "###", ".#.", "###"]) => {"rows": ["...", "...", "#..", ".#."], "cleared": 2}
    clearLines(["."]) => {"rows": ["."], "cleared": 0}

- id: push-crate
  level: 3
  signature: function pushRight(row)
  ask: A Sokoban row is a string with the player "@", crates "$", walls "#" and floor ".". Step the player right, pushing at most one crate onto floor. Return the row, unchanged if the way is blocked or the row ends.
  solution: |
    function pushRight(row) {
      const at = row.indexOf("@");
      if (row[at + 1] === ".") return row.slice(0, at) + ".@" + row.slice(at + 2);
      if (row[at + 1] === "$" && row[at + 2] === ".") return row.slice(0, at) + ".@$" + row.slice(at + 3);
      return row;
    }
  mistake: ['row[at + 2] === "."', 'row[at + 2] !== "#"']
  tests: |
    pushRight("@..") => ".@."
    pushRight("#@$.#") => "#.@$#"
    pushRight("@$$.") => "@$$."
    pushRight(".@#") => ".@#"
    pushRight("$@$..") => "$.@$."
    pushRight("@.$") => ".@$"

- id: snake-step
  level: 3
  signature: function stepSnake(body, direction, food)
  ask: The body is an array of [x, y], head first. Move the head by the direction [dx, dy]; the tail follows unless the head lands on the food [x, y]. Return the new body, or null if the head is then on another segment.
  solution: |
    function stepSnake(body, [dx, dy], food) {
      const head = [body[0][0] + dx, body[0][1] + dy];
      const isHead = ([x, y]) => x === head[0] && y === head[1];
      const rest = isHead(food) ? body : body.slice(0, -1);
      return rest.some(isHead) ? null : [head, ...rest];
    }
  mistake: ["rest.some", "body.some"]
  tests: |
    stepSnake([[1, 0], [0, 0]], [1, 0], [9, 9]) => [[2, 0], [1, 0]]
    stepSnake([[1, 0], [0, 0]], [0, 1], [1, 1]) => [[1, 1], [1, 0], [0, 0]]
    stepSnake([[0, 0], [1, 0], [1, 1], [0, 1]], [0, 1], [9, 9]) => [[0, 1], [0, 0], [1, 0], [1, 1]]
    stepSnake([[0, 0], [1, 0], [1, 1], [0, 1], [0, 2]], [0, 1], [9, 9]) => null
    stepSnake([[4, 4]], [-1, 0], [0, 0]) => [[3, 4]]

- id: noughts-winner
  level: 2
  held_out: true
  signature: function winner(board)
  ask: A tic-tac-toe board is a string of 9 characters, "X", "O" or ".". Return "X" or "O" for three in a line, "draw" for a full board without one, and otherwise null.
  solution: |
    function winner(board) {
      for (const [a, b, c] of ["012", "345", "678", "036", "147", "258", "048", "246"]) {
        if (board[a] !== "." && board[a] === board[b] && board[a] === board[c]) return board[a];
      }
      return board.includes(".") ? null : "draw";
    }
  mistake: [', "246"', ""]
  tests: |
    winner("XXXOO....") => "X"
    winner("XXO.O.OX.") => "O"
    winner("XOXXOOOXX") => "draw"
    winner("X...O....") => null
    winner(".OX.OX..X") => "X"
    winner("XOXOXOOXX") => "X"

- id: life-step
  level: 3
  signature: function lifeStep(rows)
  ask: Return the next generation of Conway's Game of Life. The board is an array of strings, with "#" alive and "." dead, and everything outside it is dead.
  solution: |
    function lifeStep(rows) {
      return rows.map((row, y) => [...row].map((cell, x) => {
        let block = 0;
        for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) block += rows[y + dy]?.[x + dx] === "#";
        return block === 3 || (block === 4 && cell === "#") ? "#" : ".";
      }).join(""));
    }
  mistake: [' && cell === "#"', ""]
  tests: |
    lifeStep(["...", "###", "..."]) => [".#.", ".#.", ".#."]
    lifeStep(["##", "##"]) => ["##", "##"]
    lifeStep(["##", "#."]) => ["##", "##"]
    lifeStep(["#.#", "...", "#.#"]) => ["...", "...", "..."]
    lifeStep(["###", "###", "###"]) => ["#.#", "...", "#.#"]

- id: autotile-mask
  level: 2
  signature: function tileMask(rows, x, y)
  ask: The map is an array of strings. Return the sum of 1, 2, 4 and 8 for a wall "#" above, right of, below and left of column x, row y. Outside the map counts as wall.
  solution: |
    function tileMask(rows, x, y) {
      const wall = (dx, dy) => Number((rows[y + dy]?.[x + dx] ?? "#") === "#");
      return wall(0, -1) + 2 * wall(1, 0) + 4 * wall(0, 1) + 8 * wall(-1, 0);
    }
  mistake: ['?? "#"', '?? "."']
  tests: |
    tileMask(["...", ".#.", "..."], 1, 1) => 0
    tileMask([".#.", ".##", "..."], 1, 1) => 3
    tileMask(["#"], 0, 0) => 15
    tileMask(["#.", ".."], 0, 0) => 9
    tileMask(["...", "##.", ".#."], 1, 1) => 12

- id: hex-distance
  level: 2
  signature: function hexDistance(a, b)
  ask: Return the number of steps between two cells of a hexagonal map, each given in axial coordinates [q, r].
  solution: |
    function hexDistance(a, b) {
      const dq = a[0] - b[0], dr = a[1] - b[1];
      return (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
    }
  mistake: ["dq + dr", "dq - dr"]
  tests: |
    hexDistance([0, 0], [3, 0]) => 3
    hexDistance([0, 0], [1, -1]) => 1
    hexDistance([0, 0], [2, 2]) => 4
    hexDistance([-2, 3], [3, -1]) => 5
    hexDistance([4, 4], [4, 4]) => 0

- id: bomb-blast
  level: 3
  held_out: true
  signature: function blastSize(rows, x, y, range)
  ask: A bomb at column x, row y of an array of strings burns its own cell and up to range cells in each of four directions. Fire stops before a wall "#" or the edge, and after burning a crate "$". Return how many cells burn.
  solution: |
    function blastSize(rows, x, y, range) {
      let burnt = 1;
      for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
        for (let step = 1; step <= range; step++) {
          const cell = rows[y + dy * step]?.[x + dx * step];
          if (!cell || cell === "#") break;
          burnt++;
          if (cell === "$") break;
        }
      }
      return burnt;
    }
  mistake: ['if (cell === "$") break;', ""]
  tests: |
    blastSize(["...", "...", "..."], 1, 1, 1) => 5
    blastSize(["......."], 3, 0, 2) => 5
    blastSize([".#..$.."], 2, 0, 9) => 3
    blastSize(["..", ".."], 0, 0, 0) => 1
    blastSize([".$$", "..#", "$..", "..."], 0, 0, 3) => 4

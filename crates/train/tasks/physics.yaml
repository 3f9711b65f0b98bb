- id: boxes-overlap
  level: 2
  signature: function overlaps(a, b)
  ask: Each box is {x, y, w, h}, from its top left corner. Return whether they overlap. Boxes that only touch do not.
  solution: |
    function overlaps(a, b) {
      return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
    }
  mistake: ["b.x < a.x", "b.x <= a.x"]
  tests: |
    overlaps({x: 0, y: 0, w: 4, h: 4}, {x: 2, y: 2, w: 4, h: 4}) => true
    overlaps({x: 0, y: 0, w: 4, h: 4}, {x: 4, y: 0, w: 4, h: 4}) => false
    overlaps({x: 0, y: 0, w: 9, h: 9}, {x: 3, y: 3, w: 1, h: 1}) => true
    overlaps({x: 0, y: 9, w: 4, h: 4}, {x: 1, y: 0, w: 2, h: 2}) => false
    overlaps({x: 3, y: 0, w: 1, h: 9}, {x: 0, y: 4, w: 9, h: 1}) => true
    overlaps({x: 8, y: 0, w: 2, h: 2}, {x: 0, y: 0, w: 2, h: 2}) => false

- id: circle-hits-box
  level: 2
  held_out: true
  signature: function circleHitsBox(circle, box)
  ask: The circle is {x, y, r} and the box is {x, y, w, h}, from its top left corner. Return whether they touch or overlap.
  solution: |
    function circleHitsBox(circle, box) {
      const dx = circle.x - Math.max(box.x, Math.min(circle.x, box.x + box.w));
      const dy = circle.y - Math.max(box.y, Math.min(circle.y, box.y + box.h));
      return Math.hypot(dx, dy) <= circle.r;
    }
  mistake: ["Math.hypot(dx, dy)", "Math.max(Math.abs(dx), Math.abs(dy))"]
  tests: |
    circleHitsBox({x: 5, y: 5, r: 1}, {x: 0, y: 0, w: 10, h: 10}) => true
    circleHitsBox({x: 12, y: 5, r: 2}, {x: 0, y: 0, w: 10, h: 10}) => true
    circleHitsBox({x: 13, y: 13, r: 4}, {x: 0, y: 0, w: 10, h: 10}) => false
    circleHitsBox({x: -3, y: -4, r: 6}, {x: 0, y: 0, w: 10, h: 10}) => true
    circleHitsBox({x: 5, y: -9, r: 3}, {x: 0, y: 0, w: 10, h: 10}) => false

- id: wrap-screen
  level: 2
  signature: function wrap(x, width)
  ask: A ship that leaves one side of the screen comes back on the other. Return x wrapped into [0, width), however far outside it is.
  solution: |
    function wrap(x, width) {
      return ((x % width) + width) % width;
    }
  mistake: ["((x % width) + width)", "(x + width)"]
  tests: |
    wrap(30, 100) => 30
    wrap(100, 100) => 0
    wrap(-10, 100) => 90
    wrap(-250, 100) => 50
    wrap(1610, 800) => 10

- id: diagonal-speed
  level: 2
  signature: function velocity(dx, dy, speed)
  ask: Return [vx, vy] in the direction (dx, dy) with a length of speed, so that diagonals are no faster. With no direction, return [0, 0].
  solution: |
    function velocity(dx, dy, speed) {
      const length = Math.hypot(dx, dy) || 1;
      return [(dx / length) * speed, (dy / length) * speed];
    }
  mistake: [" || 1", ""]
  tests: |
    velocity(1, 0, 200) => [200, 0]
    velocity(3, 4, 10) => [6, 8]
    velocity(0, 0, 50) => [0, 0]
    velocity(-1, 1, 2) => [-1.4142136, 1.4142136]
    velocity(0, -0.5, 7) => [0, -7]

- id: friction
  level: 2
  held_out: true
  signature: function applyFriction(speed, friction)
  ask: Return the speed, which may be negative, moved towards 0 by the friction without passing 0.
  solution: |
    function applyFriction(speed, friction) {
      return Math.sign(speed) * Math.max(0, Math.abs(speed) - friction);
    }
  mistake: ["Math.sign(speed) * ", ""]
  tests: |
    applyFriction(10, 3) => 7
    applyFriction(-10, 3) => -7
    applyFriction(2, 5) => 0
    applyFriction(-1, 4) => 0
    applyFriction(6, 0) => 6

- id: fall-step
  level: 2
  signature: function fall(body, gravity, maxSpeed, dt)
  ask: The body is {y, vy}. Add gravity times dt to vy, cap vy at maxSpeed, then move y by the new vy times dt. Return the new {y, vy}.
  solution: |
    function fall(body, gravity, maxSpeed, dt) {
      const vy = Math.min(maxSpeed, body.vy + gravity * dt);
      return { y: body.y + vy * dt, vy };
    }
  mistake: ["body.y + vy", "body.y + body.vy"]
  tests: |
    fall({y: 0, vy: 0}, 10, 100, 1) => {"y": 10, "vy": 10}
    fall({y: 5, vy: 95}, 10, 100, 1) => {"y": 105, "vy": 100}
    fall({y: 50, vy: -300}, 100, 200, 0.5) => {"y": -75, "vy": -250}
    fall({y: 8, vy: 4}, 0, 9, 0.25) => {"y": 9, "vy": 4}
    fall({y: 1, vy: 2}, 30, 9, 0) => {"y": 1, "vy": 2}

- id: bounce-off-wall
  level: 2
  signature: function reflect(velocity, normal)
  ask: Both are [x, y], and the normal has length 1. Return the ball's velocity after a perfect bounce off a wall with that normal.
  solution: |
    function reflect([vx, vy], [nx, ny]) {
      const along = 2 * (vx * nx + vy * ny);
      return [vx - along * nx, vy - along * ny];
    }
  mistake: ["2 * (", "("]
  tests: |
    reflect([3, 4], [0, -1]) => [3, -4]
    reflect([-5, 2], [1, 0]) => [5, 2]
    reflect([7, 0], [0, 1]) => [7, 0]
    reflect([0, -5], [0.6, 0.8]) => [4.8, 1.4]
    reflect([-3, -4], [0.6, 0.8]) => [3, 4]

- id: turn-turret
  level: 3
  signature: function turnTowards(angle, target, maxTurn)
  ask: Angles are degrees in [0, 360). Turn the angle towards the target the shorter way round, by at most maxTurn. Return it in [0, 360).
  solution: |
    function turnTowards(angle, target, maxTurn) {
      const gap = ((target - angle + 540) % 360) - 180;
      return (angle + Math.max(-maxTurn, Math.min(maxTurn, gap)) + 360) % 360;
    }
  mistake: ["((target - angle + 540) % 360) - 180", "target - angle"]
  tests: |
    turnTowards(0, 90, 10) => 10
    turnTowards(350, 20, 15) => 5
    turnTowards(10, 300, 30) => 340
    turnTowards(100, 95, 45) => 95
    turnTowards(200, 200, 5) => 200

- id: push-out-of-wall
  level: 3
  signature: function pushOut(box, wall)
  ask: Both are {x, y, w, h}, from the top left corner. Return the shortest move [dx, dy] along one axis that ends the box's overlap with the wall, or [0, 0] if there is none.
  solution: |
    function pushOut(box, wall) {
      const left = box.x + box.w - wall.x, right = wall.x + wall.w - box.x;
      const up = box.y + box.h - wall.y, down = wall.y + wall.h - box.y;
      const least = Math.min(left, right, up, down);
      if (least <= 0) return [0, 0];
      if (least === left) return [-left, 0];
      if (least === right) return [right, 0];
      return least === up ? [0, -up] : [0, down];
    }
  mistake: ["least <= 0", "least === 0"]
  tests: |
    pushOut({x: 7, y: 12, w: 4, h: 4}, {x: 10, y: 10, w: 10, h: 10}) => [-1, 0]
    pushOut({x: 18, y: 13, w: 4, h: 4}, {x: 10, y: 10, w: 10, h: 10}) => [2, 0]
    pushOut({x: 13, y: 9, w: 4, h: 4}, {x: 10, y: 10, w: 10, h: 10}) => [0, -3]
    pushOut({x: 13, y: 19, w: 4, h: 4}, {x: 10, y: 10, w: 10, h: 10}) => [0, 1]
    pushOut({x: 0, y: 12, w: 4, h: 4}, {x: 10, y: 10, w: 10, h: 10}) => [0, 0]

- id: bullet-sweep
  level: 3
  held_out: true
  signature: function timeOfHit(from, to, box)
  ask: A bullet flies from [x, y] to [x, y] in one frame. The box is {x, y, w, h}. Return the fraction of the flight, 0 to 1, at which it first touches the box, or null if it never does.
  solution: |
    function timeOfHit(from, to, box) {
      let enter = 0, leave = 1;
      for (const [axis, low, size] of [[0, box.x, box.w], [1, box.y, box.h]]) {
        const start = from[axis], step = to[axis] - start;
        if (step === 0) {
          if (start < low || start > low + size) return null;
          continue;
        }
        const times = [(low - start) / step, (low + size - start) / step];
        enter = Math.max(enter, Math.min(...times));
        leave = Math.min(leave, Math.max(...times));
      }
      return enter <= leave ? enter : null;
    }
  mistake: ["leave = 1", "leave = Infinity"]
  tests: |
    timeOfHit([0, 5], [100, 5], {x: 40, y: 0, w: 1, h: 10}) => 0.4
    timeOfHit([0, 20], [100, 20], {x: 40, y: 0, w: 1, h: 10}) => null
    timeOfHit([0, 5], [30, 5], {x: 40, y: 0, w: 1, h: 10}) => null
    timeOfHit([5, 5], [50, 50], {x: 0, y: 0, w: 10, h: 10}) => 0
    timeOfHit([20, 20], [0, 0], {x: 0, y: 0, w: 10, h: 5}) => 0.75
    timeOfHit([0, 0], [20, 20], {x: 12, y: 0, w: 5, h: 5}) => null

- id: inside-polygon
  level: 3
  signature: function insideZone(point, corners)
  ask: The zone is a polygon, perhaps concave, given as an array of [x, y]. Return whether the point [x, y] is inside. It is never on an edge.
  solution: |
    function insideZone([x, y], corners) {
      let inside = false;
      corners.forEach(([ax, ay], index) => {
        const [bx, by] = corners[(index + 1) % corners.length];
        if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
      });
      return inside;
    }
  mistake: ["inside = !inside", "inside = true"]
  tests: |
    insideZone([1, 1], [[0, 0], [4, 0], [0, 4]]) => true
    insideZone([3, 3], [[0, 0], [4, 0], [0, 4]]) => false
    insideZone([-1, 1], [[0, 0], [4, 0], [0, 4]]) => false
    insideZone([3, 5], [[0, 0], [6, 0], [6, 6], [3, 2], [0, 6]]) => false
    insideZone([5.5, 4], [[0, 0], [6, 0], [6, 6], [3, 2], [0, 6]]) => true
    insideZone([0.5, 4], [[0, 0], [6, 0], [6, 6], [3, 2], [0, 6]]) => true

- id: walk-along-path
  level: 3
  signature: function pointAlong(path, distance)
  ask: A creep walks a path of distinct [x, y] waypoints. Return its [x, y] after walking the distance. It stops at the last waypoint.
  solution: |
    function pointAlong(path, distance) {
      for (let index = 1; index < path.length; index++) {
        const [ax, ay] = path[index - 1], [bx, by] = path[index];
        const length = Math.hypot(bx - ax, by - ay), part = distance / length;
        if (part <= 1) return [ax + (bx - ax) * part, ay + (by - ay) * part];
        distance -= length;
      }
      return path[path.length - 1];
    }
  mistake: ["distance -= length;", ""]
  tests: |
    pointAlong([[0, 0], [10, 0]], 4) => [4, 0]
    pointAlong([[0, 0], [10, 0], [10, 10]], 13) => [10, 3]
    pointAlong([[0, 0], [10, 0], [10, 10]], 99) => [10, 10]
    pointAlong([[1, 1], [7, 9]], 5) => [4, 5]
    pointAlong([[2, 3]], 0) => [2, 3]

- id: camera-dead-zone
  level: 2
  signature: function follow(camera, player, slack)
  ask: On one axis, the camera stays still while the player is within slack of it, and otherwise moves just enough to make that so. Return the camera's position.
  solution: |
    function follow(camera, player, slack) {
      if (player > camera + slack) return player - slack;
      if (player < camera - slack) return player + slack;
      return camera;
    }
  mistake: ["player + slack", "player"]
  tests: |
    follow(100, 120, 50) => 100
    follow(100, 200, 50) => 150
    follow(100, 0, 30) => 30
    follow(0, -10, 10) => 0
    follow(5, 77, 0) => 77

- id: jump-speed
  level: 2
  signature: function jumpSpeed(height, gravity)
  ask: Return the upward speed, as a positive number, with which a jump peaks at exactly the height under constant gravity.
  solution: |
    function jumpSpeed(height, gravity) {
      return Math.sqrt(2 * gravity * height);
    }
  mistake: ["2 * ", ""]
  tests: |
    jumpSpeed(5, 10) => 10
    jumpSpeed(100, 800) => 400
    jumpSpeed(0, 900) => 0
    jumpSpeed(2, 1) => 2
    jumpSpeed(90, 2000) => 600

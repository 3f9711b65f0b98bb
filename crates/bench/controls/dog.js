// A sound game, made for the task `dachshund`.
const [CELL, COLUMNS, ROWS] = [40, 32, 18];
const WAYS = { LEFT: [-1, 0], RIGHT: [1, 0], UP: [0, -1], DOWN: [0, 1] };
const middle = (cell) => cell.map((index) => (index + 0.5) * CELL);

class Garden extends Phaser.Scene {
  create() {
    for (let column = 0; column < COLUMNS; column++) {
      this.add.rectangle((column + 0.5) * CELL, 360, CELL, 720, 0x3c8c30 + (column % 6) * 0x060a04);
    }
    this.pen = this.add.graphics();
    this.status = this.add.text(24, 20, "", { font: "bold 32px sans-serif" });
    this.add.text(1256, 26, "Arrow keys steer", { font: "22px sans-serif" }).setOrigin(1, 0);
    this.body = [6, 5, 4, 3, 2].map((column) => [column, 9]);
    Object.assign(this, { way: WAYS.RIGHT, wish: WAYS.RIGHT, sausage: [14, 9], eaten: 0, isOver: false });
    for (const [name, way] of Object.entries(WAYS)) {
      this.input.keyboard.on(`keydown-${name}`, () => {
        if (way[0] !== -this.way[0] && way[1] !== -this.way[1]) this.wish = way;
      });
    }
    this.input.keyboard.on("keydown-SPACE", () => this.isOver && this.scene.restart());
    this.time.addEvent({ delay: 250, loop: true, callback: () => this.isOver || this.walk() });
  }

  walk() {
    this.way = this.wish;
    const [x, y] = [this.body[0][0] + this.way[0], this.body[0][1] + this.way[1]];
    const isHere = (cell) => cell[0] === x && cell[1] === y;
    this.isOver = x < 0 || y < 0 || x >= COLUMNS || y >= ROWS || this.body.some(isHere);
    if (this.isOver) {
      this.add.text(640, 360, "Ouch! Press Space", { font: "bold 56px sans-serif" }).setOrigin(0.5);
      return;
    }
    this.body.unshift([x, y]);
    if (isHere(this.sausage)) {
      this.eaten += 1;
      this.sausage = [Phaser.Math.Between(1, COLUMNS - 2), Phaser.Math.Between(2, ROWS - 2)];
    } else {
      this.body.pop();
    }
  }

  update() {
    const [[x, y], [ahead, down]] = [middle(this.body[0]), this.way];
    this.pen.clear().fillStyle(0xd9483b).fillEllipse(...middle(this.sausage), 40, 18).fillStyle(0x8a4b1e);
    this.body.forEach((cell, index) => this.pen.fillCircle(...middle(cell), index === this.body.length - 1 ? 16 : 25));
    this.pen.fillStyle(0x4a240c).fillCircle(x - down * 24, y - ahead * 24, 11).fillCircle(x + down * 24, y + ahead * 24, 11);
    this.pen.fillStyle(0x000000).fillCircle(x + ahead * 25, y + down * 25, 7);
    this.status.setText(`Sausages ${this.eaten}`);
  }
}

window.addEventListener("load", () => new Phaser.Game({ width: 1280, height: 720, scene: Garden }));

// The real game: all that the task `egg-catcher` asks for.
const HENS = [340, 540, 740, 940];
const FLOOR = 660;

class Barn extends Phaser.Scene {
  create() {
    for (let plank = 0; plank < 16; plank++) {
      this.add.rectangle(plank * 80 + 40, 360, 78, 720, 0x4a2410 + (plank % 5) * 0x0c0804);
    }
    this.add.rectangle(640, 690, 1280, 60, 0xc9a94a);
    this.add.rectangle(640, 160, 1280, 24, 0x2b1508);
    HENS.forEach((x) => this.addHen(x));
    this.basket = this.add.container(640, FLOOR - 30, [
      this.add.rectangle(0, 5, 150, 50, 0x1e6fe0),
      this.add.rectangle(0, -22, 170, 12, 0x9cc7ff),
    ]);
    this.status = this.add.text(24, 20, "", { font: "bold 32px sans-serif" });
    this.add.text(1256, 26, "Left and right move the basket", { font: "22px sans-serif" }).setOrigin(1, 0);
    this.keys = this.input.keyboard.createCursorKeys();
    Object.assign(this, { eggs: [], laid: 0, score: 0, broken: 0, sinceLaying: 0 });
    this.addEgg(540, 300, false);
    this.showStatus();
  }

  addHen(x) {
    this.add.ellipse(x, 122, 84, 60, 0xf5f0e6);
    this.add.circle(x + 34, 74, 9, 0xd62828);
    this.add.circle(x + 34, 94, 19, 0xf5f0e6);
    this.add.circle(x + 40, 90, 3, 0x000000);
    this.add.triangle(x + 60, 98, 0, 0, 18, 6, 0, 12, 0xf4a020);
  }

  addEgg(x, y, isGolden) {
    this.eggs.push(this.add.ellipse(x, y, 34, 44, isGolden ? 0xffd000 : 0xffffff).setData("worth", isGolden ? 5 : 1));
  }

  lay() {
    this.laid += 1;
    this.addEgg(HENS[(this.laid * 3 + 3) % HENS.length], 190, this.laid % 3 === 1);
  }

  showStatus() {
    this.status.setText(`Score ${this.score}    Broken ${this.broken} of 3`);
  }

  update(_time, milliseconds) {
    if (this.broken >= 3) {
      if (this.keys.space.isDown) this.scene.restart();
      return;
    }
    const seconds = milliseconds / 1000;
    const way = Number(this.keys.right.isDown) - Number(this.keys.left.isDown);
    this.basket.x = Phaser.Math.Clamp(this.basket.x + way * 480 * seconds, 85, 1195);
    this.sinceLaying += seconds;
    if (this.sinceLaying > 2.5) {
      this.sinceLaying = 0;
      this.lay();
    }
    for (const egg of this.eggs) egg.y += 90 * seconds;
    if (this.eggs[0]?.y > FLOOR - 60) this.land(this.eggs.shift());
  }

  land(egg) {
    if (Math.abs(egg.x - this.basket.x) < 90) {
      this.score += egg.getData("worth");
    } else {
      this.broken += 1;
      this.add.ellipse(egg.x, FLOOR + 20, 70, 20, 0xffffff);
      this.add.circle(egg.x, FLOOR + 18, 10, 0xffa000);
    }
    egg.destroy();
    this.showStatus();
    const style = { font: "bold 56px sans-serif", align: "center", backgroundColor: "#000a", padding: 24 };
    if (this.broken >= 3) this.add.text(640, 360, "Game over\nPress Space", style).setOrigin(0.5);
  }
}

window.addEventListener("load", () => new Phaser.Game({ width: 1280, height: 720, scene: Barn }));

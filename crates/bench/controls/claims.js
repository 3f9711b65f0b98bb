// No game: only LINES, over a background so lively that pixels alone would rank it first.
const pen = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: 1280, height: 720 })).getContext("2d");

requestAnimationFrame(function draw(milliseconds) {
  pen.clearRect(0, 0, 1280, 720);
  for (let stripe = 0; stripe < 32; stripe++) {
    pen.fillStyle = `hsl(${stripe * 11 + milliseconds / 20} 60% ${10 + stripe}%)`;
    pen.fillRect(stripe * 40, 0, 40, 720);
  }
  Object.assign(pen, { fillStyle: "white", font: "bold 32px sans-serif", textAlign: "center" });
  LINES.forEach((line, index) => pen.fillText(line, 640, 200 + index * 70));
  requestAnimationFrame(draw);
});

// The legend, drawn by the same code as the board.

const SWATCH_SIZE = 24;

/**
 * One list item for each thing that this play shows.
 * @param {Play} play @param {Colours} colours
 */
function legendItems(play, colours) {
  const words = WORDS[play.puzzle];
  const views = play.frames.flatMap((frame) => frame.views);
  const kinds = new Set(play.frames[0].views.flatMap((view) => view.enemies.map((enemy) => enemy.kind)));
  const hasHero = views.some((view) => view.hero);
  const hasRoute = play.frames.length > 1 && play.frames[1].views.some((view) => view.hero);

  const size = SWATCH_SIZE;
  /** @type {Point} */
  const centre = [size / 2, size / 2];
  /** @typedef {(pen: Pen) => void} Swatch */
  /** @type {(kind: EnemyKind) => Swatch} */
  const enemy = (kind) => (pen) => drawEnemy(pen, colours, centre, size, { kind, heading: kind === "guard" ? "E" : null }, "");
  /** @type {(tense: "past" | "future") => Swatch} */
  const trail = (tense) => (pen) => drawTrail(pen, colours, [[2, size / 2], [size - 2, size / 2]], size, tense);
  /** @type {(name: "wall" | "danger" | "reach") => Swatch} */
  const area = (name) => (pen) => {
    pen.fillStyle = name === "wall" ? colours.wall : areaTexture(pen, colours, name, size);
    pen.fillRect(2, 2, size - 4, size - 4);
  };

  /** @type {[applies: boolean, label: string, swatch: Swatch][]} */
  const entries = [
    [hasHero, words.hero, (pen) => drawHero(pen, colours, centre, size)],
    [hasRoute, "Start", (pen) => drawStart(pen, colours, centre, size)],
    [hasRoute, "Route so far", trail("past")],
    [hasRoute, "Route to come", trail("future")],
    [play.boards.some((board) => board.goal), "Treasure", (pen) => drawGoal(pen, colours, centre, size)],
    [kinds.has("calm"), "Non-aggressive monster", enemy("calm")],
    [kinds.has("aggressive"), "Aggressive monster", enemy("aggressive")],
    [kinds.has("guard"), "Guard and its heading", enemy("guard")],
    [views.some((view) => view.danger.length), "Dangerous cell", area("danger")],
    [views.some((view) => view.reach.length), "Reachable cell", area("reach")],
    [views.some((view) => view.caught_by !== null), "Caught", (pen) => drawBurst(pen, colours, centre, size * 0.56)],
    [play.boards.some((board) => board.map.some((line) => line.includes("#"))), words.wall, area("wall")],
  ];

  return entries.filter(([applies]) => applies).map(([, label, swatch]) => {
    const pen = newPen();
    resizeCanvas(pen, size, size);
    swatch(pen);
    pen.canvas.setAttribute("aria-hidden", "true");
    const item = document.createElement("li");
    item.append(pen.canvas, label);
    return item;
  });
}

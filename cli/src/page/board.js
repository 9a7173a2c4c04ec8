// One board on the page: its canvas, and the pieces that move on it.

// Pieces keep these sizes when the cells are smaller, so that they can still be found.
const SMALLEST_ENEMY = 10;
const SMALLEST_HERO = 20;
/** The longest move that is drawn as a glide. A longer one is a jump, and crosses no cells. */
const LONGEST_GLIDE = 2;

class BoardFigure {
  element = document.createElement("figure");
  #pen = newPen();
  /** All that stands still while the pieces glide, kept from one paint to the next. */
  #ground = newPen();
  /** @type {number | null} The time that `#ground` shows; null when it is out of date. */
  #groundTime = null;
  #moment = { from: 0, time: 0, progress: 1 };
  #board;
  #views;
  #route;
  #words;
  #colours;
  #terrain;

  /** @param {Play} play @param {number} index @param {Colours} colours */
  constructor(play, index, colours) {
    this.#board = play.boards[index];
    this.#views = play.frames.map((frame) => frame.views[index]);
    this.#route = this.#views.flatMap(({ hero }) => (hero ? [hero] : []));
    this.#words = WORDS[play.puzzle];
    this.#colours = colours;
    this.#terrain = terrainBitmap(this.#board, colours);
    this.camera = new Camera(this.#board, play.puzzle === "robots");

    if (this.#board.name) this.element.appendChild(document.createElement("figcaption")).textContent = this.#board.name;
    const canvas = this.element.appendChild(this.#pen.canvas);
    canvas.setAttribute("role", "img");
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.#onPointerMove(event));
  }

  /** The height that the figure takes besides its canvas. */
  get captionHeight() {
    return this.element.querySelector("figcaption")?.offsetHeight ?? 0;
  }

  /** @param {Colours} colours */
  recolour(colours) {
    this.#colours = colours;
    this.#terrain = terrainBitmap(this.#board, colours);
    this.#repaint();
  }

  /** @param {number} cellSize @param {number} maxWidth @param {number} maxHeight */
  resize(cellSize, maxWidth, maxHeight) {
    this.camera.resize(cellSize, maxWidth, maxHeight);
    const { width, height } = this.camera;
    resizeCanvas(this.#pen, width, height);
    resizeCanvas(this.#ground, width, height);
    Object.assign(this.#pen.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#followHero();
    this.#repaint();
  }

  /** @param {Moment} moment */
  show(moment) {
    this.#moment = moment;
    if (moment.time !== this.#groundTime) this.#followHero();
    this.#paint();
  }

  #followHero() {
    const { hero } = this.#views[this.#moment.time];
    if (hero) this.camera.follow(hero);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const { canvas } = this.#pen;
    if (canvas.hasPointerCapture(event.pointerId)) {
      this.camera.pan(event.movementX, event.movementY);
      this.#repaint();
    }
    const cell = this.camera.cellAt([event.offsetX, event.offsetY]);
    canvas.title = isOnMap(this.#board, cell) ? describeCell(cell, this.#views[this.#moment.time], this.#words) : "";
  }

  #repaint() {
    this.#groundTime = null;
    this.#paint();
  }

  #paint() {
    const pen = this.#pen;
    const { time, progress } = this.#moment;
    const view = this.#views[time];
    if (time !== this.#groundTime) {
      this.#paintGround(time);
      pen.canvas.setAttribute("aria-label", describeView(this.#board, view, this.#words));
    }
    pen.save();
    pen.resetTransform();
    pen.drawImage(this.#ground.canvas, 0, 0);
    pen.restore();
    this.#paintTrailEnds();
    drawRulers(pen, this.#colours, this.camera);

    // Pieces may cover the numbers beside the map, but not those that the map slides under.
    const { left, top, width, height } = this.camera;
    pen.save();
    pen.beginPath();
    pen.rect(left < RULER_SIZE - 1 ? RULER_SIZE : 0, top < RULER_SIZE - 1 ? RULER_SIZE : 0, width, height);
    pen.clip();
    if (view.hero && view.caught_by !== null && progress === 1) this.#paintCatch(view.hero, view.caught_by);
    else this.#paintPieces();
    pen.restore();
  }

  /** @param {number} time */
  #paintGround(time) {
    const pen = this.#ground;
    const colours = this.#colours;
    const { camera } = this;
    pen.fillStyle = colours.panel;
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    drawTerrain(pen, colours, camera, this.#terrain);
    drawArea(pen, colours, camera, this.#views[time], "reach");
    drawArea(pen, colours, camera, this.#views[time], "danger");

    const trail = this.#route.map((cell) => camera.centreOf(cell));
    // Backwards, so that the dashes stay put as the hero uses them up.
    drawTrail(pen, colours, trail.slice(Math.max(0, time - 1)).reverse(), camera.cellSize, "future");
    drawTrail(pen, colours, trail.slice(0, time), camera.cellSize, "past");
    this.#groundTime = time;
  }

  /** The newest step grows with the glide, so it is no part of the ground; the start's mark covers it. */
  #paintTrailEnds() {
    const { from, time, progress } = this.#moment;
    const { camera } = this;
    const route = this.#route;
    if (time > 0 && route[time]) {
      const end = this.#place(route[from] ?? route[time], route[time], progress).centre;
      const points = [camera.centreOf(route[time - 1]), ...(from > time ? [camera.centreOf(route[time])] : []), end];
      drawTrail(this.#pen, this.#colours, points, camera.cellSize, "past");
    }
    const size = Math.max(camera.cellSize, SMALLEST_HERO);
    if (route[0]) drawStart(this.#pen, this.#colours, camera.centreOf(route[0]), size);
  }

  /**
   * Where a piece is, part of the way through a move. A jumping piece shrinks away
   * and grows again where it lands.
   * @param {Cell} from @param {Cell} to @param {number} progress
   */
  #place(from, to, progress) {
    if (stepsBetween(from, to) > LONGEST_GLIDE) {
      return { centre: this.camera.centreOf(progress < 0.5 ? from : to), scale: Math.abs(2 * progress - 1) };
    }
    /** @param {0 | 1} axis */
    const between = (axis) => from[axis] + (to[axis] - from[axis]) * progress;
    return { centre: this.camera.centreOf([between(0), between(1)]), scale: 1 };
  }

  #paintPieces() {
    const { from, time, progress } = this.#moment;
    const { hero } = this.#views[time];
    this.#paintGoalAndEnemies(null);
    if (!hero) return;
    const { centre, scale } = this.#place(this.#views[from].hero ?? hero, hero, progress);
    drawHero(this.#pen, this.#colours, centre, scale * Math.max(this.camera.cellSize, SMALLEST_HERO));
  }

  /** @param {number | null} except An enemy to leave out. */
  #paintGoalAndEnemies(except) {
    const { from, time, progress } = this.#moment;
    const { camera } = this;
    const { goal } = this.#board;
    if (goal) drawGoal(this.#pen, this.#colours, camera.centreOf(goal), Math.max(camera.cellSize, SMALLEST_HERO));
    // On a huge map, enemies of the usual least size would bury everything else.
    const size = clamp(SMALLEST_ENEMY, camera.cellSize, Math.max(5, 3 * camera.cellSize));
    this.#views[time].enemies.forEach((enemy, i) => {
      if (i === except) return;
      const { centre, scale } = this.#place(this.#views[from].enemies[i].at, enemy.at, progress);
      drawEnemy(this.#pen, this.#colours, centre, scale * size, enemy, `${i + 1}`);
    });
  }

  /** @param {Cell} hero @param {number} catcher */
  #paintCatch(hero, catcher) {
    const pen = this.#pen;
    const colours = this.#colours;
    const { camera } = this;
    const enemy = this.#views[this.#moment.time].enemies[catcher];
    const size = Math.max(camera.cellSize, SMALLEST_HERO);
    const [x, y] = camera.centreOf(hero);
    const [enemyX, enemyY] = camera.centreOf(enemy.at);
    // On one cell the two stand side by side, or one would hide the other.
    const shared = stepsBetween(hero, enemy.at) === 0;
    const shift = shared ? size * 0.25 : 0;
    const pieceSize = shared ? size * 0.75 : size;

    this.#paintGoalAndEnemies(catcher);
    drawBurst(pen, colours, [x, y], size);
    drawEnemy(pen, colours, [enemyX + shift, enemyY], pieceSize, enemy, `${catcher + 1}`);
    drawHero(pen, colours, [x - shift, y], pieceSize);

    const clearance = size * 0.82 + 16;
    const above = Math.min(y, enemyY) - clearance;
    const tagY = above > RULER_SIZE + 12 ? above : Math.max(y, enemyY) + clearance;
    drawTag(pen, colours, [x, Math.min(tagY, camera.height - 12)], describeCatch(catcher, this.#words), camera.width);
  }
}

// Which part of a map is on its canvas, and where. The canvas never outgrows the
// window, however large the map or the zoom.

/** Room for the row and column numbers. */
const RULER_SIZE = 30;

class Camera {
  cellSize = 1;
  width = 1;
  height = 1;
  /** Where the map's top left corner is on the canvas. */
  left = 0;
  top = 0;

  /** @param {Board} board @param {boolean} hasExits Whether the hero can stand outside the map. */
  constructor(board, hasExits) {
    this.rows = board.map.length;
    this.cols = board.map[0].length;
    this.hasExits = hasExits;
  }

  /** The room on each side of the map. */
  get margin() {
    return Math.max(RULER_SIZE, this.hasExits ? this.cellSize : 0);
  }

  /**
   * The largest cell size at which the whole map fits.
   * @param {number} width @param {number} height
   */
  fittingCellSize(width, height) {
    /** @param {number} room @param {number} cells */
    const fit = (room, cells) => Math.min((room - 2 * RULER_SIZE) / cells, room / (cells + (this.hasExits ? 2 : 0)));
    return Math.min(fit(width, this.cols), fit(height, this.rows));
  }

  /**
   * Changes the scale about the middle of the view.
   * @param {number} cellSize @param {number} maxWidth @param {number} maxHeight
   */
  resize(cellSize, maxWidth, maxHeight) {
    const middle = this.cellAt([this.width / 2, this.height / 2]);
    this.cellSize = cellSize;
    this.width = Math.ceil(Math.min(maxWidth, this.cols * cellSize + 2 * this.margin));
    this.height = Math.ceil(Math.min(maxHeight, this.rows * cellSize + 2 * this.margin));
    this.centreOn(middle);
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    const { margin, cellSize } = this;
    /** @param {number} offset @param {number} room @param {number} cells */
    const settle = (offset, room, cells) => {
      const kept = clamp(offset, room - margin - cells * cellSize, margin);
      return Math.round(kept * devicePixelRatio) / devicePixelRatio;
    };
    this.left = settle(this.left + right, this.width, this.cols);
    this.top = settle(this.top + down, this.height, this.rows);
  }

  /** @param {Cell} cell */
  centreOn(cell) {
    const [x, y] = this.centreOf(cell);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /**
   * Moves only when the cell nears an edge: a still map is easier to read.
   * @param {Cell} cell
   */
  follow(cell) {
    const [x, y] = this.centreOf(cell);
    if (Math.abs(x / this.width - 0.5) > 0.38 || Math.abs(y / this.height - 0.5) > 0.38) this.centreOn(cell);
  }

  /** @param {Cell} cell @returns {Point} */
  centreOf([row, col]) {
    return [this.left + (col + 0.5) * this.cellSize, this.top + (row + 0.5) * this.cellSize];
  }

  /** @param {Point} point @returns {Cell} */
  cellAt([x, y]) {
    return [Math.floor((y - this.top) / this.cellSize), Math.floor((x - this.left) / this.cellSize)];
  }

  /** The first and last rows and columns in view. */
  visibleCells() {
    const [firstRow, firstCol] = this.cellAt([0, 0]);
    const [lastRow, lastCol] = this.cellAt([this.width, this.height]);
    return {
      firstRow: Math.max(firstRow, 0),
      firstCol: Math.max(firstCol, 0),
      lastRow: Math.min(lastRow, this.rows - 1),
      lastCol: Math.min(lastCol, this.cols - 1),
    };
  }
}

// Shares the room between the boards, and keeps them all at one scale.

const LARGEST_CELL = 84;
const ZOOM_STEP = 1.75;

class Stage {
  #zoom = 1;
  #cellSize = 1;
  #element;
  #figures;
  #onLayout;

  /** @param {HTMLElement} element @param {Play} play @param {Colours} colours @param {() => void} onLayout */
  constructor(element, play, colours, onLayout) {
    this.#element = element;
    this.#figures = play.boards.map((_, index) => new BoardFigure(play, index, colours));
    this.#onLayout = onLayout;
    element.append(...this.#figures.map((figure) => figure.element));
  }

  get canZoomIn() {
    return this.#cellSize < LARGEST_CELL;
  }

  get canZoomOut() {
    return this.#zoom > 1;
  }

  zoomIn() {
    if (this.canZoomIn) this.#zoomTo(this.#zoom * ZOOM_STEP);
  }

  zoomOut() {
    // Rounding must not leave a last, invisible step.
    if (this.canZoomOut) this.#zoomTo(this.#zoom < ZOOM_STEP * 1.01 ? 1 : this.#zoom / ZOOM_STEP);
  }

  /** @param {number} zoom */
  #zoomTo(zoom) {
    this.#zoom = zoom;
    this.#element.classList.toggle("zoomed", this.canZoomOut);
    this.layOut();
  }

  layOut() {
    const { clientWidth, clientHeight } = this.#element;
    // Each board gets room for its rulers, and the rest goes by the width of its map.
    const spare = Math.max(0, clientWidth - 2 * RULER_SIZE * this.#figures.length);
    const spans = this.#figures.map(({ camera }) => camera.cols + (camera.hasExits ? 2 : 0));
    const totalSpan = spans.reduce((sum, span) => sum + span);
    const slots = this.#figures.map((figure, i) => ({
      figure,
      width: 2 * RULER_SIZE + Math.floor((spare * spans[i]) / totalSpan),
      height: clientHeight - figure.captionHeight,
    }));

    const fitting = Math.min(...slots.map(({ figure, width, height }) => figure.camera.fittingCellSize(width, height)));
    const wanted = clamp(fitting * this.#zoom, 0.01, LARGEST_CELL);
    // Whole pixels keep the cells even and sharp, but waste too much room on tiny cells.
    const pixels = wanted * devicePixelRatio;
    this.#cellSize = pixels < 4 || wanted === LARGEST_CELL ? wanted : Math.floor(pixels) / devicePixelRatio;
    for (const { figure, width, height } of slots) figure.resize(this.#cellSize, width, height);
    this.#onLayout();
  }

  /** @param {Moment} moment */
  show(moment) {
    for (const figure of this.#figures) figure.show(moment);
  }

  /** @param {Colours} colours */
  recolour(colours) {
    for (const figure of this.#figures) figure.recolour(colours);
  }
}

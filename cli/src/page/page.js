// Fills in the page and connects its controls. The play's strings come from files and
// programs that nobody has vetted, so they only ever become text.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Play} play */
function showTexts(play) {
  document.title = `${play.title} – patrol`;
  byId("puzzle").textContent = WORDS[play.puzzle].puzzle;
  byId("title").textContent = play.title;
  byId("summary").textContent = play.summary;
  for (const { label, text } of play.notes) {
    const section = byId("notes").appendChild(document.createElement("section"));
    section.appendChild(document.createElement("h2")).textContent = label;
    const body = section.appendChild(document.createElement("pre"));
    body.textContent = text;
    body.tabIndex = 0; // So that the keyboard can scroll it.
  }
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus on the button.
 * @param {string} id @param {boolean} available
 */
function setAvailable(id, available) {
  byId(id).setAttribute("aria-disabled", `${!available}`);
}

/** @param {Play} play @param {Clock} clock */
function showTime(play, { time, lastTime, playing }) {
  const label = `${play.unit === "second" ? "Second" : "Minute"} ${time} of ${lastTime}`;
  // A screen reader cannot keep up with a running play.
  byId("status").setAttribute("aria-live", playing ? "off" : "polite");
  byId("time").textContent = label;
  byId("caption").textContent = play.frames[time].caption;

  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  slider.max = `${lastTime}`;
  slider.value = `${time}`;
  slider.disabled = lastTime === 0;
  slider.setAttribute("aria-valuetext", label);

  byId("toggle").classList.toggle("playing", playing);
  byId("toggle").setAttribute("aria-label", playing ? "Pause" : "Play");
  setAvailable("toggle", lastTime > 0);
  setAvailable("back", time > 0);
  setAvailable("forward", time < lastTime);
}

/**
 * Whether a key is meant for the browser or for the element in focus.
 * @param {KeyboardEvent} event
 */
function isKeyTaken({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return true;
  if (target instanceof HTMLButtonElement) return key === " ";
  return target instanceof HTMLSelectElement || target instanceof HTMLPreElement;
}

/** @param {Clock} clock @param {Stage} stage */
function connectControls(clock, stage) {
  /** @type {{button?: string, keys: string[], act: () => void}[]} */
  const actions = [
    { button: "toggle", keys: [" "], act: () => clock.toggle() },
    { button: "back", keys: ["ArrowLeft"], act: () => clock.seek(clock.time - 1) },
    { button: "forward", keys: ["ArrowRight"], act: () => clock.seek(clock.time + 1) },
    { keys: ["Home"], act: () => clock.seek(0) },
    { keys: ["End"], act: () => clock.seek(clock.lastTime) },
    { button: "zoom-in", keys: ["+", "="], act: () => stage.zoomIn() },
    { button: "zoom-out", keys: ["-"], act: () => stage.zoomOut() },
  ];
  for (const { button, act } of actions) {
    if (button) byId(button).addEventListener("click", act);
  }
  document.addEventListener("keydown", (event) => {
    const action = actions.find(({ keys }) => keys.includes(event.key));
    if (!action || isKeyTaken(event)) return;
    event.preventDefault();
    action.act();
  });

  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  slider.addEventListener("input", () => clock.seek(slider.valueAsNumber));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  speed.addEventListener("change", () => clock.setSpeed(Number(speed.value)));
}

/**
 * Moving the window to a sharper screen changes the ratio but not the page's size.
 * @param {() => void} listener
 */
function onPixelRatioChange(listener) {
  const changed = () => {
    listener();
    onPixelRatioChange(listener);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

function main() {
  /** @type {Play} */
  const play = JSON.parse(byId("play").textContent ?? "");
  const stage = new Stage(byId("stage"), play, readColours(), () => {
    setAvailable("zoom-in", stage.canZoomIn);
    setAvailable("zoom-out", stage.canZoomOut);
  });
  const clock = new Clock(play.frames.length - 1, () => showTime(play, clock), (moment) => stage.show(moment));
  const showLegend = () => byId("legend").replaceChildren(...legendItems(play, readColours()));

  showTexts(play);
  showLegend();
  showTime(play, clock);
  stage.layOut();
  connectControls(clock, stage);

  new ResizeObserver(() => stage.layOut()).observe(byId("stage"));
  onPixelRatioChange(() => {
    stage.layOut();
    showLegend();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    stage.recolour(readColours());
    showLegend();
  });
}

main();

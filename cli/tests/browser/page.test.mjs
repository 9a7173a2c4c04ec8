// Opens the pages that `patrol show --html` writes in Chromium, and uses them as a reader would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const PATROL = resolve(process.env.PATROL ?? fileURLToPath(new URL("../../../target/release/patrol", import.meta.url)));

const TREASURE_SAMPLE = `7 8
#.#####.
#.t#..p.
#..#....
..#a.#.#
#...##.n
.#......
........
2
2 4 4 5 4
3 5 8 6 8 5 7

3 3
p#.
##.
t..
0

2 2
#t
p#
0

0 0
`;

const ROBOTS_SAMPLE = `5 4
####
#X.#
#..#
...#
##.#
1
4 3 2 W
4 4
####
#...
#X.#
####
0
`;

/** As short as the best route, but the first robot meets the guard at (4,2) in minute 3. */
const CAUGHT_OUTPUT = "8\nN\nS\nS\nE\nE\nS\nS\nE\n";

const folder = mkdtempSync(join(tmpdir(), "patrol-page-"));
let pagesWritten = 0;
/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--no-first-run"],
  });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

function findChromium() {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)))
    .find((path) => existsSync(path));
  assert.ok(found, "chromium is not on PATH");
  return found;
}

/** @param {string[]} args */
function patrol(args, expectedStatus = 0) {
  const { error, status, stdout, stderr } = spawnSync(PATROL, args, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.ifError(error);
  assert.equal(status, expectedStatus, stderr);
  return stdout;
}

/**
 * Has `patrol show` write a page, and returns its address. An `output` is a wrong one.
 * @param {"treasure" | "robots"} puzzle @param {string} input
 * @param {{name?: string, caseNumber?: number, output?: string}} options
 */
function writePage(puzzle, input, { name = "sample.in", caseNumber, output } = {}) {
  const page = join(folder, `${++pagesWritten}.html`);
  const args = ["show", puzzle, name, "--html", page];
  writeFileSync(join(folder, name), input);
  if (caseNumber) args.push("--case", `${caseNumber}`);
  if (output) {
    writeFileSync(join(folder, "program.out"), output);
    args.push("--output", "program.out");
  }
  patrol(args, output ? 1 : 0);
  return pathToFileURL(page).href;
}

const treasurePage = (caseNumber = 1) => writePage("treasure", TREASURE_SAMPLE, { caseNumber });

/**
 * Runs `use` on a page, which must log no error and load nothing but itself.
 * @param {string} url @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function visit(url, use, options = {}) {
  // Without motion, each time has exactly one picture.
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", offline: true, ...options });
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(`${error}`));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url() !== url && problems.push(`requested ${request.url()}`));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}

/** @param {Page} page */
const time = async (page) => Number(await page.getByRole("slider", { name: "Time" }).inputValue());
/** @param {Page} page */
const legend = (page) => page.locator("#legend li").allTextContents();
/** @param {Page} page @param {string} name */
const button = (page, name) => page.getByRole("button", { name, exact: true });
/** @param {Page} page @param {string} text */
const waitForStatus = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** The first board's pixels, once the page has painted. @param {Page} page */
function picture(page) {
  return page.locator("#stage canvas").first().evaluate(async (canvas) => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return /** @type {HTMLCanvasElement} */ (canvas).toDataURL();
  });
}

/** @param {Page} page */
async function assertFitsWindow(page) {
  const { width, height } = page.viewportSize() ?? assert.fail("no viewport");
  for (const part of await page.locator("#stage canvas, #controls, #summary").all()) {
    const box = (await part.boundingBox()) ?? assert.fail("a part is hidden");
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, JSON.stringify(box));
  }
}

test("the buttons step through the route and redraw the board", () =>
  visit(treasurePage(), async (page) => {
    await waitForStatus(page, "Second 0 of 8");
    assert.ok(await button(page, "Step back").isDisabled());
    const start = await picture(page);
    await button(page, "Step forward").click();
    assert.equal(await time(page), 1);
    assert.ok((await picture(page)) !== start);
    await button(page, "Step back").click();
    assert.equal(await time(page), 0);
    assert.ok((await picture(page)) === start);
    await assertFitsWindow(page);
  }));

test("each key moves once and stops at the ends, with the slider in focus too", () =>
  visit(treasurePage(), async (page) => {
    const presses = { ArrowRight: 1, End: 8, ArrowLeft: 7, Home: 0 };
    for (const focus of ["body", "#slider"]) {
      for (const [key, expected] of Object.entries(presses)) {
        await page.press(focus, key);
        assert.equal(await time(page), expected, `${key} on ${focus}`);
      }
    }
    await page.keyboard.press("ArrowLeft");
    await waitForStatus(page, "Second 0 of 8");
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowRight");
    await waitForStatus(page, "Second 8 of 8");
  }));

test("the slider goes to any time", () =>
  visit(treasurePage(), async (page) => {
    await page.getByRole("img", { name: "Player at (2,7)" }).waitFor();
    await page.getByRole("slider").fill("8");
    await waitForStatus(page, "Second 8 of 8");
    await page.getByRole("img", { name: "Player at (2,3)" }).waitFor();
  }));

test("play runs to the end, starts again and pauses", () =>
  visit(treasurePage(), async (page) => {
    // The test moves the clock, so the machine's speed does not matter.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.getByLabel("Speed").selectOption("5");
    await button(page, "Play").press("Space");
    assert.ok(await button(page, "Pause").isVisible());
    await page.clock.runFor(1500);
    assert.equal(await time(page), 8);
    assert.ok(await button(page, "Play").isVisible());

    await button(page, "Play").blur();
    await page.keyboard.press("Space");
    assert.equal(await time(page), 0);
    await page.clock.runFor(300);
    await page.keyboard.press("Space");
    const paused = await time(page);
    assert.ok(paused > 0 && paused < 8);
    await page.clock.runFor(1500);
    assert.equal(await time(page), paused);
  }, { reducedMotion: "no-preference" }));

test("the legend lists only what the page shows", async () => {
  await visit(treasurePage(1), async (page) => {
    const labels = await legend(page);
    for (const label of ["Player", "Route so far", "Aggressive monster", "Dangerous cell"]) assert.ok(labels.includes(label), label);
    for (const label of ["Reachable cell", "Caught"]) assert.ok(!labels.includes(label), label);
  });
  await visit(treasurePage(2), async (page) => {
    assert.deepEqual(await legend(page), ["Treasure", "Reachable cell", "Rock"]);
  });
});

test("two mazes stand side by side, and both robots leave", () =>
  visit(writePage("robots", ROBOTS_SAMPLE), async (page) => {
    await waitForStatus(page, "Minute 0 of 8");
    const first = await page.getByRole("img", { name: "Maze 1" }).boundingBox();
    const second = await page.getByRole("img", { name: "Maze 2" }).boundingBox();
    assert.ok(first && second && first.x + first.width <= second.x);
    await assertFitsWindow(page);
    await page.keyboard.press("End");
    await page.getByRole("img", { name: /Maze 1.*Robot has left/ }).waitFor();
    await page.getByRole("img", { name: /Maze 2.*Robot has left/ }).waitFor();
  }));

test("a catch names the guard", () =>
  visit(writePage("robots", ROBOTS_SAMPLE, { output: CAUGHT_OUTPUT }), async (page) => {
    assert.ok((await legend(page)).includes("Caught"));
    await page.keyboard.press("End");
    await waitForStatus(page, "Minute 3 of 3");
    await page.getByRole("img", { name: /Maze 1.*Caught by guard 1/ }).waitFor();
  }));

test("markup in a file name or an output stays text", () => {
  const name = "<img src=x onerror=alert(1)>&amp;.in";
  const output = "</script><script>window.injected = 1</script><!-- <b>/*SCRIPT*/ /*STYLE*/ /*PLAY*/</b>";
  return visit(writePage("robots", ROBOTS_SAMPLE, { name, output }), async (page) => {
    assert.ok((await page.locator("h1").textContent())?.includes(name));
    assert.ok((await page.title()).includes(name));
    assert.ok((await page.locator("#notes").textContent())?.includes(output));
    assert.equal(await page.locator("img, b").count(), 0);
    assert.equal(await page.evaluate(() => "injected" in window), false);
    const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
    assert.match(policy ?? "", /^default-src 'none';/);
  });
});

test("the board follows the colour scheme", () =>
  visit(treasurePage(), async (page) => {
    const light = await picture(page);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.ok((await picture(page)) !== light);
  }));

test("the smallest map fits a phone", () =>
  visit(writePage("treasure", "1 2\npt\n0\n\n0 0\n"), async (page) => {
    await waitForStatus(page, "Second 0 of 1");
    await assertFitsWindow(page);
  }, { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 }));

test("the largest contest map fits the window, zooms and drags", () =>
  visit(writePage("treasure", patrol(["gen", "treasure", "--profile", "max", "--seed", "1", "--count", "1"])), async (page) => {
    await assertFitsWindow(page);
    const start = await picture(page);
    await page.keyboard.press("End");
    const whole = await picture(page);
    assert.ok(whole !== start);

    await button(page, "Zoom in").click();
    await page.keyboard.press("+");
    assert.ok((await picture(page)) !== whole);
    await assertFitsWindow(page);

    // The view may begin against an edge, so only the drag back is sure to move it.
    await page.mouse.move(700, 400);
    await page.mouse.down();
    await page.mouse.move(800, 500);
    const dragged = await picture(page);
    await page.mouse.move(700, 400);
    await page.mouse.up();
    assert.ok((await picture(page)) !== dragged);

    await button(page, "Zoom out").click();
    await page.keyboard.press("-");
    assert.ok((await picture(page)) === whole);
  }));

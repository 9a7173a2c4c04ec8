"use strict";
// The play that the page shows, and the words for its parts.

/**
 * @typedef {[row: number, col: number]} Cell Counted from 0.
 * @typedef {number[]} Runs Start, length, start, length, ... over cell numbers row * cols + col.
 * @typedef {"N" | "S" | "E" | "W"} Heading
 * @typedef {"calm" | "aggressive" | "guard"} EnemyKind
 * @typedef {{at: Cell, kind: EnemyKind, heading: Heading | null}} Enemy
 * @typedef {{name: string, map: string[], goal: Cell | null}} Board
 *
 * @typedef {object} View One board at one time.
 * @property {Cell | null} hero A robot that has left stands one step outside the map.
 * @property {Enemy[]} enemies In the same order in every frame.
 * @property {Runs} danger
 * @property {Runs} reach
 * @property {number | null} caught_by An index into `enemies`.
 *
 * @typedef {object} Play
 * @property {string} title
 * @property {"treasure" | "robots"} puzzle
 * @property {"second" | "minute"} unit
 * @property {string} summary
 * @property {{label: string, text: string}[]} notes
 * @property {Board[]} boards
 * @property {{caption: string, views: View[]}[]} frames Frame i is time i.
 */

const WORDS = {
  treasure: { puzzle: "The Treasure", hero: "Player", enemy: "monster", wall: "Rock" },
  robots: { puzzle: "Amazing Robots", hero: "Robot", enemy: "guard", wall: "Wall" },
};

/** @typedef {typeof WORDS.treasure} Words */

/** @param {Cell} cell */
function cellName([row, col]) {
  return `(${row + 1},${col + 1})`;
}

/** @param {Cell} a @param {Cell} b */
function stepsBetween(a, b) {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
}

/** @param {Board} board @param {Cell} cell */
function isOnMap(board, [row, col]) {
  return board.map[row]?.[col] !== undefined;
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * What a board shows, for those who cannot see the canvas.
 * @param {Board} board @param {View} view @param {Words} words
 */
function describeView(board, view, words) {
  const parts = [`${board.name || "Map"}, ${board.map.length} by ${board.map[0].length}`];
  if (view.hero) {
    parts.push(`${words.hero} ${isOnMap(board, view.hero) ? `at ${cellName(view.hero)}` : "has left"}`);
  }
  if (view.caught_by !== null) parts.push(describeCatch(view.caught_by, words));
  if (board.goal) parts.push(`Treasure at ${cellName(board.goal)}`);
  const reached = view.reach.reduce((sum, value, i) => (i % 2 ? sum + value : sum), 0);
  if (reached) parts.push(`Cells within reach: ${reached}`);
  return `${parts.join(". ")}.`;
}

/** @param {number} enemy @param {Words} words */
function describeCatch(enemy, words) {
  return `Caught by ${words.enemy} ${enemy + 1}`;
}

/**
 * Names a cell and the enemies on it, whose numbers do not fit on a large map.
 * @param {Cell} cell @param {View} view @param {Words} words
 */
function describeCell(cell, view, words) {
  const enemies = view.enemies.flatMap(({ at }, i) => (stepsBetween(at, cell) ? [] : `${words.enemy} ${i + 1}`));
  return [cellName(cell), ...enemies].join(" ");
}

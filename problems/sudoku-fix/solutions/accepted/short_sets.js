// The wrong cell's row and column are the two with fewer than nine different digits.
"use strict";

const text = require("fs").readFileSync(0, "utf8");
const [cases, ...cells] = text.match(/\d+/g).map(Number);
const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const isShort = (line) => new Set(line).size < 9;

for (let id = 1; id <= cases; id++) {
  const grid = cells.slice((id - 1) * 81, id * 81);
  const rows = digits.map((n) => grid.slice((n - 1) * 9, n * 9));
  const columns = digits.map((n) => rows.map((row) => row[n - 1]));
  const row = rows.findIndex(isShort);
  const column = columns.findIndex(isShort);
  const digit = digits.find((n) => !rows[row].includes(n));
  console.log(`Case #${id}: (${row + 1},${column + 1},${digit})`);
}

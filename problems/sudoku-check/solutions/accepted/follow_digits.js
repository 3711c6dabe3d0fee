// Follows each digit across the grid: it must visit nine rows, nine columns and nine boxes.
"use strict";

const text = require("fs").readFileSync(0, "utf8");
const cells = text.trim().split(/\s+/).map(Number);

function isEverywhere(digit) {
  const rows = new Set();
  const columns = new Set();
  const boxes = new Set();
  cells.forEach((value, index) => {
    if (value !== digit) return;
    const row = Math.floor(index / 9);
    const column = index % 9;
    rows.add(row);
    columns.add(column);
    boxes.add(Math.floor(row / 3) * 3 + Math.floor(column / 3));
  });
  return rows.size === 9 && columns.size === 9 && boxes.size === 9;
}

console.log([1, 2, 3, 4, 5, 6, 7, 8, 9].every(isEverywhere) ? "Yes" : "No");

const fs = require("fs");
const { missingDigit } = require("./row");

const row = fs.readFileSync(0, "utf8").trim().split(" ").map(Number);
console.log(missingDigit(row));

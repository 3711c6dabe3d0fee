function missingDigit(row) {
  return row.reduce((rest, digit) => rest - digit, 45);
}

module.exports = { missingDigit };

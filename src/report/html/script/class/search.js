// Finds students by name, id or verdict, without regard to case, accents or width.

const VERDICT_CODES = "ac wa pe tle mle ole re ce je missing unclear".split(" ");
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

export function simplified(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/[øłđıßæœ]/g, (letter) => PLAIN_LETTERS[letter]);
}

export function searchWords(query) {
  return simplified(query)
    .split(/[\s,]+/)
    .filter(Boolean);
}

export function rowMatches(row, words) {
  row.searchText ??= simplified(`${row.name} ${row.id ?? ""}`);
  return words.every((word) => matchesWord(row, word));
}

/** `wa` finds the wrong answers and a student called Wa, but not Wang. */
function matchesWord(row, word) {
  if (!VERDICT_CODES.includes(word)) return row.searchText.includes(word);
  const hasVerdict = row.parts.some((part) => part.verdict.toLowerCase() === word);
  return hasVerdict || row.searchText.split(/[\s,]+/).includes(word);
}

// Which lines of two texts belong side by side. A pair holds a place in each, or undefined.

/** Past this many pairs of lines, none are searched for. */
const MOST_COMPARISONS = 1_000_000;

/** Pairs the lines between each two `anchors` in order. */
export function pairsAround(anchors, leftCount, rightCount) {
  const pairs = [];
  let [left, right] = [0, 0];
  for (const [leftEnd, rightEnd] of [...anchors, [leftCount, rightCount]]) {
    while (left < leftEnd || right < rightEnd) {
      pairs.push([left < leftEnd ? left++ : undefined, right < rightEnd ? right++ : undefined]);
    }
    if (left < leftCount && right < rightCount) pairs.push([left++, right++]);
  }
  return pairs;
}

/** Texts of one length are read line for line, as the rows of a grid are. */
export function pairedLines(left, right, isCut) {
  const isWorthSearching =
    (isCut || left.length !== right.length) && left.length * right.length <= MOST_COMPARISONS;
  return pairsAround(isWorthSearching ? commonLines(left, right) : [], left.length, right.length);
}

/** A longest common subsequence. */
function commonLines(left, right) {
  const longest = Array.from({ length: left.length + 1 }, () => new Uint16Array(right.length + 1));
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const without = Math.max(longest[i + 1][j], longest[i][j + 1]);
      longest[i][j] = left[i] === right[j] ? longest[i + 1][j + 1] + 1 : without;
    }
  }
  const common = [];
  let [i, j] = [0, 0];
  while (i < left.length && j < right.length) {
    if (left[i] === right[j]) common.push([i++, j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return common;
}

/** `line` in three parts, of which the middle one is not in `other`. */
export function differingPart(line, other) {
  const [own, theirs] = [[...line], [...other]];
  const shared = Math.min(own.length, theirs.length);
  let start = 0;
  while (start < shared && own[start] === theirs[start]) start++;
  let end = 0;
  while (start + end < shared && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  const stop = own.length - end;
  const thirds = [own.slice(0, start), own.slice(start, stop), own.slice(stop)];
  const [before, marked, after] = thirds.map((characters) => characters.join(""));
  return { before, marked, after };
}

export function linesOf(text) {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

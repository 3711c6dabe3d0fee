// Splits source code into coloured pieces. It only looks at words, so it also copes with code that
// does not compile.

const C_WORDS = `auto bool break case char const continue default do double else enum extern false
  float for goto if inline int long NULL register return short signed sizeof static struct switch
  true typedef union unsigned void volatile while`;
const CPP_WORDS = `${C_WORDS} catch class constexpr delete explicit friend namespace new noexcept
  nullptr operator override private protected public template this throw try typename using virtual`;
const JAVA_WORDS = `abstract assert boolean break byte case catch char class continue default do
  double else enum extends false final finally float for if implements import instanceof int
  interface long new null package private protected public record return short static super switch
  this throw throws true try var void while`;
const JAVASCRIPT_WORDS = `async await break case catch class const continue default delete do else
  export extends false finally for function if import in instanceof let new null of return static
  super switch this throw true try typeof undefined var while yield`;
const PYTHON_WORDS = `and as assert async await break class continue def del elif else except False
  finally for from global if import in is lambda None nonlocal not or pass raise return True try
  while with yield`;
const RUST_WORDS = `as break const continue crate dyn else enum false fn for if impl in let loop
  match mod move mut pub ref return self Self static struct trait true type unsafe use where while`;

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const QUOTED = /"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/;
const TRIPLE_QUOTED = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)/;
const DIRECTIVE = /#[ \t]*include[ \t]*<[^>\n]*>|#[ \t]*[a-z]+/;
const NUMBER = /\d[\w.]*(?:'\d[\w.]*)*/;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/u;

const GRAMMARS = [
  grammar(/\.c$|^C$/, C_WORDS, SLASH_COMMENT, [QUOTED], DIRECTIVE),
  grammar(/\.(C|cc|cpp|cxx|h|hh|hpp)$|^C\+\+$/i, CPP_WORDS, SLASH_COMMENT, [QUOTED], DIRECTIVE),
  grammar(/\.java$|^Java$/i, JAVA_WORDS, SLASH_COMMENT, [TRIPLE_QUOTED, QUOTED], /@\w+/),
  grammar(/\.py$|^Python$/i, PYTHON_WORDS, /#.*/, [TRIPLE_QUOTED, QUOTED], /@\w+/),
  grammar(
    /\.[cm]?js$|^JavaScript$/i,
    JAVASCRIPT_WORDS,
    SLASH_COMMENT,
    [QUOTED, /`[^`]*`/],
    /^#!.*/,
  ),
  grammar(
    /\.rs$|^Rust$/i,
    RUST_WORDS,
    SLASH_COMMENT,
    [/"(?:\\[^]|[^"\\])*"/, /'(?:\\.[^'\n]*|[^'\\])'/],
    /#!?\[.*\]/,
  ),
];

/** `fits` takes the names of its files, and its own. */
function grammar(fits, keywords, comment, strings, directive) {
  const string = strings.map((pattern) => pattern.source).join("|");
  const kinds = [
    `(?<comment>${comment.source})`,
    `(?<string>${string})`,
    `(?<directive>${directive.source})`,
    `(?<number>${NUMBER.source})`,
    `(?<name>${WORD.source})`,
  ];
  const pattern = new RegExp(kinds.join("|"), "gu");
  return { fits, keywords: new Set(keywords.split(/\s+/)), pattern };
}

/** A list of { kind, text } for each line. A language that is not known has no kinds. */
export function highlightedLines(file, language) {
  const rules = grammarFor(file.name) ?? grammarFor(language ?? "");
  const source = file.text.replace(/\n$/, "");
  const lines = [[]];
  for (const { kind, text } of rules ? piecesOf(source, rules) : [{ text: source }]) {
    text.split("\n").forEach((line, place) => {
      if (place > 0) lines.push([]);
      if (line) lines.at(-1).push({ kind, text: line });
    });
  }
  return lines;
}

function grammarFor(name) {
  return GRAMMARS.find(({ fits }) => fits.test(name));
}

function piecesOf(source, { pattern, keywords }) {
  const pieces = [];
  let end = 0;
  for (const match of source.matchAll(pattern)) {
    const text = match[0];
    pieces.push({ text: source.slice(end, match.index) });
    end = match.index + text.length;
    let kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    if (kind === "name" && keywords.has(text)) kind = "keyword";
    if (kind === "name" && source[end] === "(") kind = "call";
    pieces.push({ kind, text });
  }
  pieces.push({ text: source.slice(end) });
  return pieces;
}

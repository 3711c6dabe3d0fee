//! Smaller inputs to try in place of one that fails. Pure: the caller decides which still fail.
//!
//! Each candidate is a whole copy of the input, so they are made only as they are asked for.

use std::iter;
use std::ops::Range;

/// How many words at the start of a line may be the count of what follows.
const COUNT_PLACES: usize = 3;
/// A number is lowered by a half, a quarter and so on, in this many steps.
const NUMBER_STEPS: u32 = 7;

/// Candidates, the boldest first. Without a validator, only whole blocks of the likeliest shape go.
pub fn candidates(input: &str, has_validator: bool) -> impl Iterator<Item = String> + Send + '_ {
    let lines: Vec<&str> = input.lines().collect();
    let mut shapes = shapes(&lines);
    // These may well break the input's format, which only a validator would notice.
    let mut unstructured = None;
    if has_validator {
        unstructured = Some(fewer_lines(lines).chain(simpler_words(input)));
    } else {
        shapes.truncate(1);
    }
    shapes
        .into_iter()
        .flat_map(Shape::fewer_blocks)
        .chain(unstructured.into_iter().flatten())
        .filter(move |candidate| is_smaller(candidate, input))
}

/// Shorter, or as long and earlier in byte order. Every candidate is, so shrinking ends.
fn is_smaller(candidate: &str, input: &str) -> bool {
    (candidate.len(), candidate) < (input.len(), input)
}

/// One way to read an input: a count, and then that many blocks.
struct Shape {
    header: Header,
    body: Body,
}

/// A number that may be a count, with the text around it.
#[derive(Clone)]
struct Header {
    before: String,
    count: usize,
    /// Up to the first block.
    after: String,
}

/// One way to cut what follows a header into blocks.
struct Body {
    blocks: Vec<String>,
    separator: &'static str,
    /// The lines after the last block.
    rest: String,
}

impl Shape {
    fn fewer_blocks(self) -> impl Iterator<Item = String> + Send {
        subsets(self.body.blocks.len()).map(move |kept| self.keeping(&kept))
    }

    /// The input with only the blocks at `kept`, and its count set to match.
    fn keeping(&self, kept: &[usize]) -> String {
        let Header { before, after, .. } = &self.header;
        let body = &self.body;
        let blocks: Vec<&str> = kept.iter().map(|at| body.blocks[*at].as_str()).collect();
        let blocks = blocks.join(body.separator);
        format!("{before}{}{after}{blocks}\n{}", kept.len(), body.rest)
    }
}

/// Every way to read `lines` as a count and its blocks: at the top, and within a lone block.
fn shapes(lines: &[&str]) -> Vec<Shape> {
    let header_lines = if lines.first() == Some(&"1") { 2 } else { 1 };
    let mut shapes = Vec::new();
    for at in 0..lines.len().min(header_lines) {
        let below = &lines[at + 1..];
        let blank_lines = below.iter().take_while(|line| line.is_empty()).count();
        for header in headers(&lines[..at], lines[at], blank_lines) {
            for body in bodies(&below[blank_lines..], header.count) {
                let header = header.clone();
                shapes.push(Shape { header, body });
            }
        }
    }
    shapes
}

/// The numbers in `line` that could count several blocks.
fn headers(above: &[&str], line: &str, blank_lines_below: usize) -> Vec<Header> {
    let mut headers = Vec::new();
    let mut start = 0;
    for word in line.split(' ').take(COUNT_PLACES) {
        let end = start + word.len();
        if let Ok(count @ 2..) = word.parse::<usize>() {
            headers.push(Header {
                before: text_of(above) + &line[..start],
                count,
                after: line[end..].to_owned() + &"\n".repeat(blank_lines_below + 1),
            });
        }
        start = end + 1;
    }
    headers
}

/// The ways to cut `lines` into exactly `count` blocks, the likeliest first.
fn bodies(lines: &[&str], count: usize) -> Vec<Body> {
    let mut bodies = Vec::new();
    if lines.contains(&"") {
        let paragraphs = lines
            .split(|line| line.is_empty())
            .filter(|paragraph| !paragraph.is_empty());
        bodies.push(Body::of_lines(paragraphs, "\n\n"));
    }
    if let Some(blocks) = counted_blocks(lines) {
        bodies.push(Body::of_lines(blocks, "\n"));
    }
    if !lines.is_empty() && lines.len().is_multiple_of(count) {
        bodies.push(Body::of_lines(lines.chunks(lines.len() / count), "\n"));
    }
    if let Some((first, rest)) = lines.split_first() {
        bodies.push(Body::of_words(first, rest));
    }
    bodies.retain(|body| body.blocks.len() == count);
    bodies
}

impl Body {
    fn of_lines<'a>(
        blocks: impl IntoIterator<Item = &'a [&'a str]>,
        separator: &'static str,
    ) -> Self {
        Self {
            blocks: blocks.into_iter().map(|lines| lines.join("\n")).collect(),
            separator,
            rest: String::new(),
        }
    }

    /// Each word of `line` is a block.
    fn of_words(line: &str, rest: &[&str]) -> Self {
        Self {
            blocks: line.split(' ').map(String::from).collect(),
            separator: " ",
            rest: text_of(rest),
        }
    }
}

/// Blocks that each begin with the number of lines that follow, if they fit exactly.
fn counted_blocks<'a>(mut lines: &'a [&'a str]) -> Option<Vec<&'a [&'a str]>> {
    let mut blocks = Vec::new();
    while let Some(first) = lines.first() {
        let following: usize = first.split_whitespace().next()?.parse().ok()?;
        let (block, rest) = lines.split_at_checked(following.checked_add(1)?)?;
        blocks.push(block);
        lines = rest;
    }
    Some(blocks)
}

/// The lines, each with its newline.
fn text_of(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

fn fewer_lines(lines: Vec<&str>) -> impl Iterator<Item = String> + Send {
    subsets(lines.len()).map(move |kept| {
        let kept: Vec<&str> = kept.iter().map(|at| lines[*at]).collect();
        text_of(&kept)
    })
}

/// Which of `count` things to keep: by halves, then by quarters, and so on down to single ones.
fn subsets(count: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    iter::successors(half(count), |size| half(*size))
        .flat_map(move |size| subsets_by_parts(count, size))
}

/// Rounded up. None for what cannot be divided.
fn half(size: usize) -> Option<usize> {
    (size > 1).then_some(size.div_ceil(2))
}

/// Each part of `size` things alone, then all but each part.
fn subsets_by_parts(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    let alone = parts(count, size).map(Vec::from_iter);
    // Of two parts, all but one is the other alone.
    let has_many_parts = count > 2 * size;
    let all_but = parts(count, size)
        .take_while(move |_| has_many_parts)
        .map(move |part| (0..part.start).chain(part.end..count).collect());
    alone.chain(all_but)
}

fn parts(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> + Send {
    (0..count)
        .step_by(size)
        .map(move |start| start..count.min(start + size))
}

/// The input with one number nearer to zero, or one word shorter or gone.
fn simpler_words(input: &str) -> impl Iterator<Item = String> + Send + '_ {
    let mut offset = 0;
    input.split_inclusive([' ', '\n']).flat_map(move |piece| {
        let before = &input[..offset];
        offset += piece.len();
        let after = &input[offset..];
        simpler_pieces(piece)
            .into_iter()
            .map(move |simpler| [before, &simpler, after].concat())
    })
}

/// What to try in place of a word and the blank that ends it.
fn simpler_pieces(piece: &str) -> Vec<String> {
    let (word, blank) = piece.split_at(piece.trim_end().len());
    let mut pieces = Vec::new();
    if let Ok(number) = word.parse() {
        for smaller in nearer_to_zero(number) {
            pieces.push(format!("{smaller}{blank}"));
        }
    } else {
        let (left, right) = word.split_at(word.floor_char_boundary(word.len() / 2));
        pieces.push(format!("{left}{blank}"));
        pieces.push(format!("{right}{blank}"));
    }
    pieces.dedup();
    // The last word of a line stays, or the line would join the next.
    if blank == " " {
        pieces.push(String::new());
    }
    pieces
}

/// The boldest first.
fn nearer_to_zero(number: i128) -> Vec<i128> {
    let mut numbers = vec![0, 1];
    numbers.extend((1..=NUMBER_STEPS).map(|step| number - number / (1 << step)));
    numbers.push(number - number.signum());
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    fn shrunk(input: &str, has_validator: bool, fails: impl Fn(&str) -> bool) -> String {
        let mut input = input.to_owned();
        while let Some(smaller) =
            { candidates(&input, has_validator).find(|candidate| fails(candidate)) }
        {
            input = smaller;
        }
        input
    }

    #[test]
    fn a_count_and_its_blocks_come_down_to_the_one_that_fails() {
        let table = [
            ("3\na\nb\n\nc\nX\n\ne\nf\n", "1\nc\nX\n"),
            ("3\na\nb\nc\nX\ne\nf\n", "1\nc\nX\n"),
            ("2\n1\na\n3\nb\nX\nc\n", "1\n1\nX\n"),
            ("4 9\na b X d\n", "1 9\nX\n"),
            ("2\n\nX\n\nb\n", "1\n\nX\n"),
        ];
        for (input, smallest) in table {
            assert_eq!(shrunk(input, false, |text| text.contains('X')), smallest);
        }
    }

    #[test]
    fn numbers_come_down_to_the_boundary() {
        fn fails(text: &str) -> bool {
            let second = text
                .trim()
                .split_once(' ')
                .map(|(_, second)| second.parse::<i64>());
            matches!(second, Some(Ok(1000..)))
        }
        assert_eq!(shrunk("77 987654321\n", true, fails), "0 1000\n");
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn shrinking_ends_and_keeps_the_failure(input in "[0-3 \n字-]{0,20}X[0-9 \n]{0,20}") {
            let smallest = shrunk(&input, true, |text| text.contains('X'));
            prop_assert!(smallest.contains('X') && smallest.len() <= input.len());
        }
    }
}

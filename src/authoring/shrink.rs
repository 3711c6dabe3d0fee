//! Smaller inputs to try in place of one that fails. Pure: the caller decides which still fail.

/// Candidates, the boldest first. Without a validator, only whole blocks of the likeliest shape go.
pub fn candidates(input: &str, has_validator: bool) -> impl Iterator<Item = String> + Send + '_ {
    let lines: Vec<&str> = input.lines().collect();
    let blocks = shapes(&lines)
        .into_iter()
        .take(if has_validator { usize::MAX } else { 1 })
        .flat_map(|shape| subsets(shape.blocks.len()).map(move |kept| shape.keeping(&kept)));
    let loose = has_validator.then(move || {
        let (all, count) = (lines.clone(), lines.len());
        let fewer_lines = subsets(count).map(move |kept| {
            kept.iter()
                .map(|line| format!("{}\n", all[*line]))
                .collect()
        });
        fewer_lines.chain(simpler_words(input))
    });
    let size = weight(input);
    blocks
        .chain(loose.into_iter().flatten())
        .filter(move |candidate| weight(candidate) < size)
}

/// Falls with every accepted candidate, so shrinking ends.
fn weight(input: &str) -> (usize, Vec<u8>) {
    (input.len(), input.bytes().collect())
}

/// A count, and then that many blocks.
struct Shape {
    /// The text around the count, up to the first block.
    head: (String, String),
    blocks: Vec<String>,
    separator: &'static str,
    tail: String,
}

impl Shape {
    fn keeping(&self, kept: &[usize]) -> String {
        let blocks: Vec<&str> = kept
            .iter()
            .map(|index| self.blocks[*index].as_str())
            .collect();
        format!(
            "{}{}{}{}\n{}",
            self.head.0,
            kept.len(),
            self.head.1,
            blocks.join(self.separator),
            self.tail
        )
    }
}

fn leading_number(line: &str) -> Option<usize> {
    line.split_whitespace().next()?.parse().ok()
}

/// Every way to read `lines` as a count and its blocks: at the top, and within a lone block.
fn shapes(lines: &[&str]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let ended = |lines: &[&str]| {
        lines
            .iter()
            .map(|line| format!("{line}\n"))
            .collect::<String>()
    };
    for at in 0..lines
        .len()
        .min(if lines.first() == Some(&"1") { 2 } else { 1 })
    {
        let words: Vec<&str> = lines[at].split(' ').collect();
        let gap = lines[at + 1..]
            .iter()
            .take_while(|line| line.is_empty())
            .count();
        let body = &lines[at + 1 + gap..];
        for (place, count) in words
            .iter()
            .enumerate()
            .take(3)
            .filter_map(|(place, word)| {
                Some((
                    place,
                    word.parse::<usize>().ok().filter(|count| *count > 1)?,
                ))
            })
        {
            let before = ended(&lines[..at])
                + &words[..place]
                    .iter()
                    .map(|word| format!("{word} "))
                    .collect::<String>();
            let after = words[place + 1..]
                .iter()
                .map(|word| format!(" {word}"))
                .collect::<String>()
                + &"\n".repeat(gap + 1);
            let mut add = |blocks: Vec<String>, separator, tail: &[&str]| {
                if blocks.len() == count {
                    shapes.push(Shape {
                        head: (before.clone(), after.clone()),
                        blocks,
                        separator,
                        tail: ended(tail),
                    });
                }
            };
            let joined = |blocks: &mut dyn Iterator<Item = &[&str]>| {
                blocks.map(|block| block.join("\n")).collect::<Vec<_>>()
            };
            if body.contains(&"") {
                add(
                    joined(
                        &mut body
                            .split(|line| line.is_empty())
                            .filter(|block| !block.is_empty()),
                    ),
                    "\n\n",
                    &[],
                );
            }
            add(joined(&mut counted_blocks(body).into_iter()), "\n", &[]);
            if !body.is_empty() && body.len().is_multiple_of(count) {
                add(joined(&mut body.chunks(body.len() / count)), "\n", &[]);
            }
            if let Some((first, rest)) = body.split_first() {
                add(first.split(' ').map(String::from).collect(), " ", rest);
            }
        }
    }
    shapes
}

/// Blocks that each begin with the number of lines that follow; none unless they fit exactly.
fn counted_blocks<'a, 'b>(mut lines: &'a [&'b str]) -> Vec<&'a [&'b str]> {
    let mut blocks = Vec::new();
    while let Some(first) = lines.first() {
        let Some((block, rest)) =
            leading_number(first).and_then(|length| lines.split_at_checked(length.checked_add(1)?))
        else {
            return Vec::new();
        };
        blocks.push(block);
        lines = rest;
    }
    blocks
}

/// Halves, quarters and so on: each part alone, then all but each part.
fn subsets(count: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    let sizes = std::iter::successors(Some(count.div_ceil(2)).filter(|_| count > 1), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        let parts = move || {
            (0..count)
                .step_by(size)
                .map(move |start| start..count.min(start + size))
        };
        let without = parts()
            .filter(move |_| count > 2 * size)
            .map(move |part| (0..part.start).chain(part.end..count).collect());
        parts().map(Vec::from_iter).chain(without)
    })
}

/// The input with one number nearer to zero, or one word shorter or gone.
fn simpler_words(input: &str) -> impl Iterator<Item = String> + Send + '_ {
    let pieces = input.split_inclusive([' ', '\n']).scan(0, |end, piece| {
        *end += piece.len();
        Some((*end - piece.len(), piece))
    });
    pieces.flat_map(move |(start, piece)| {
        let (word, end) = piece.split_at(piece.trim_end().len());
        let mut simpler: Vec<String> = match word.parse::<i128>() {
            Ok(number) => [0, 1]
                .into_iter()
                .chain((1..=7).map(|shift| number - number / (1 << shift)))
                .chain([number - number.signum()])
                .map(|n| format!("{n}{end}"))
                .collect(),
            Err(_) => <[&str; 2]>::from(word.split_at(word.floor_char_boundary(word.len() / 2)))
                .map(|half| format!("{half}{end}"))
                .into(),
        };
        simpler.dedup();
        simpler.extend((end == " ").then(String::new));
        simpler
            .into_iter()
            .map(move |new| [&input[..start], &new, &input[start + piece.len()..]].concat())
    })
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
        let fails = |text: &str| {
            text.trim()
                .split_once(' ')
                .and_then(|(_, b)| b.parse().ok())
                .is_some_and(|b: i64| b >= 1000)
        };
        assert_eq!(shrunk("77 987654321\n", true, fails), "0 1000\n");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn shrinking_ends_and_keeps_the_failure(input in "[0-3 \n字-]{0,20}X[0-9 \n]{0,20}") {
            let smallest = shrunk(&input, true, |text| text.contains('X'));
            prop_assert!(smallest.contains('X') && smallest.len() <= input.len());
        }
    }
}

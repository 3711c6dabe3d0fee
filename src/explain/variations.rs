//! Inputs like a problem's own, with a number moved or repeated. They are never shown.

use std::ops::Range;

/// Each place is tried with those this far to its right.
const REACH: usize = 3;
/// Of a longer input, only the start is varied.
const MOST_NUMBERS: usize = 40;

/// Numbers change places only within a line, and a count stays, so most are still valid.
pub fn variations_of(input: &str) -> Vec<String> {
    let mut variations = Vec::new();
    let numbers = movable_numbers(input);
    for distance in 1..=REACH {
        for (first, second) in numbers.iter().zip(numbers.iter().skip(distance)) {
            let (one, other) = (&input[first.clone()], &input[second.clone()]);
            let between = &input[first.end..second.start];
            if one == other || between.contains('\n') {
                continue;
            }
            let (before, after) = (&input[..first.start], &input[second.end..]);
            for [left, right] in [[other, one], [one, one]] {
                variations.push([before, left, between, right, after].concat());
            }
        }
    }
    variations
}

fn movable_numbers(input: &str) -> Vec<Range<usize>> {
    let (mut numbers, mut start) = (Vec::new(), 0);
    for word in input.split(|c: char| c.is_ascii_whitespace()) {
        if word.parse::<f64>().is_ok() {
            numbers.push(start..start + word.len());
        }
        start += word.len() + 1;
    }
    let first_line = input.lines().next().unwrap_or_default();
    let words = Vec::from_iter(first_line.split_whitespace());
    let is_a_header = words.len() <= 3 && !input[first_line.len()..].trim().is_empty();
    if is_a_header {
        numbers.retain(|it| it.start > first_line.len());
    } else if words
        .first()
        .is_some_and(|it| it.parse() == Ok(words.len() - 1))
    {
        numbers.remove(0);
    }
    numbers.truncate(MOST_NUMBERS);
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_stay_and_no_number_leaves_its_line() {
        assert_eq!(
            variations_of("2 9\n5 6\n7\n"),
            ["2 9\n6 5\n7\n", "2 9\n5 5\n7\n"]
        );
        assert_eq!(variations_of("2 5 6\n"), ["2 6 5\n", "2 5 5\n"]);
    }
}

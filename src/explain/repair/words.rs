//! Cutting an output into the pieces by which two are compared.

use crate::text::is_han;

/// Runs of letters, runs of digits, and every other character by itself. Together they are `text`.
pub fn words_of(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut others = rest.char_indices().skip(1);
        let end = others.find(|(_, next)| !are_one_word(first, *next));
        let (word, after) = rest.split_at(end.map_or(rest.len(), |it| it.0));
        words.push(word);
        rest = after;
    }
    words
}

fn are_one_word(first: char, next: char) -> bool {
    let pair = [first, next];
    pair.iter().all(char::is_ascii_digit) || pair.iter().all(|c| c.is_alphabetic() && !is_han(*c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_and_digits_part_and_each_chinese_character_is_a_word() {
        let words = words_of("Sum12:  質數");
        assert_eq!(words, ["Sum", "12", ":", " ", " ", "質", "數"]);
    }
}

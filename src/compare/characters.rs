//! Characters that stand for others.

/// From a full-width letter, digit or symbol down to its ASCII form.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
/// Private-use characters from here on stand in for bytes that are not UTF-8.
const FIRST_STAND_IN: u32 = 0xf700;

pub fn half_width(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '。' => Some('.'),
        '、' => Some(','),
        _ => None,
    }
}

pub fn stand_in(invalid_byte: &u8) -> char {
    char::from_u32(FIRST_STAND_IN + u32::from(*invalid_byte)).unwrap_or_default()
}

/// Bytes that are not UTF-8 have no letter case.
pub fn same_in_any_case(one: &[u8], other: &[u8]) -> bool {
    match (str::from_utf8(one), str::from_utf8(other)) {
        (Ok(one), Ok(other)) => lower_case(one.chars()).eq(lower_case(other.chars())),
        _ => one == other,
    }
}

/// By way of upper case, so that `ß` meets `SS`, and `ς` meets `σ`.
pub fn lower_case(chars: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    chars
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
}

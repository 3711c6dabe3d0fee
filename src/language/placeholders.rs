//! The `{names}` in a language's commands.

pub const IN_COMPILE: &[&str] = &["{sources}", "{entry}", "{class}"];
pub const IN_RUN: &[&str] = &[
    "{dir}",
    "{entry}",
    "{class}",
    "{memory_mib}",
    "{heap_mib}",
    "{nursery_mib}",
    "{stack_kib}",
];

/// Fills the placeholders of one word in a single pass, so that a value is never read as one.
/// `values` pairs each placeholder, braces and all, with what it becomes.
pub fn fill(word: &str, values: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    let mut rest = word;
    while let Some(c) = rest.chars().next() {
        if let Some((name, value)) = values.iter().find(|(name, _)| rest.starts_with(name)) {
            filled.push_str(value);
            rest = &rest[name.len()..];
        } else {
            filled.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    filled
}

/// What looks like a placeholder in `word`. Other braces may be code, as in `python3 -c`.
pub fn in_word(word: &str) -> impl Iterator<Item = &str> {
    word.match_indices('{')
        .filter_map(|(at, _)| word[at..].split_inclusive('}').next())
        .filter(|braced| braced.len() > "{}".len() && braced.chars().all(is_placeholder_char))
}

fn is_placeholder_char(c: char) -> bool {
    matches!(c, 'a'..='z' | '_' | '{' | '}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_placeholder() {
        let values = [("{dir}", "{entry}"), ("{entry}", "題.py")];
        assert_eq!(fill("{dir}/{entry} {x}", &values), "{entry}/題.py {x}");
    }

    #[test]
    fn braces_in_code_are_not_placeholders() {
        let found: Vec<_> = in_word("{} {a: 1} {dir}/{heap_mib}").collect();
        assert_eq!(found, ["{dir}", "{heap_mib}"]);
    }
}

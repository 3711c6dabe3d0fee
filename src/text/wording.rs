//! Numbers, lists and suggestions, as messages word them.

/// How like an unknown name a known one must be to be suggested, where 1 is equal.
const MIN_LIKENESS: f64 = 0.5;
/// How many names are listed when none is near.
pub const MAX_CHOICES: usize = 20;

/// What to say after an unknown `name`: the nearest known one, or else all of them.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none to choose from".into(),
        None => format!("choose from {}", list(&known, MAX_CHOICES)),
    }
}

/// None unless one is like enough to have been meant.
pub fn nearest<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let known = known.iter().map(AsRef::as_ref);
    let nearest = known.max_by(|a, b| likeness(name, a).total_cmp(&likeness(name, b)));
    nearest.filter(|nearest| likeness(name, nearest) >= MIN_LIKENESS)
}

/// By edit distance. A name that contains what was typed is always like enough.
fn likeness(typed: &str, known: &str) -> f64 {
    let typed = typed.to_lowercase();
    let known = known.to_lowercase();
    let similarity = strsim::normalized_damerau_levenshtein(&typed, &known);
    // One or two letters are in too many names to mean anything.
    if typed.len() > 2 && known.contains(&typed) {
        similarity + MIN_LIKENESS
    } else {
        similarity
    }
}

/// The first `most` items, and how many more there are.
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items
        .by_ref()
        .take(most)
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most two decimals, and none that are zero.
pub fn number(value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{}", (value * 100.0).round() / 100.0 + 0.0)
}

/// In the largest unit of which there is at least one.
pub fn size(bytes: u64) -> String {
    const KIB: u64 = 1 << 10;
    const MIB: u64 = 1 << 20;
    const GIB: u64 = 1 << 30;
    let (unit, name) = match bytes {
        0..KIB => (1, "B"),
        KIB..MIB => (KIB, "KiB"),
        MIB..GIB => (MIB, "MiB"),
        GIB.. => (GIB, "GiB"),
    };
    format!("{} {name}", number(bytes as f64 / unit as f64))
}

/// To a tenth of a millisecond, or from a second up to a whole one.
pub fn millis(milliseconds: f64) -> String {
    if milliseconds < 1000.0 {
        format!("{} ms", (milliseconds * 10.0).round() / 10.0)
    } else {
        format!("{} s", milliseconds.round() / 1000.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggestions_name_the_nearest_or_list_all() {
        assert_eq!(
            suggest("timelimit", ["title", "time_limit"]),
            "did you mean `time_limit`?"
        );
        assert_eq!(suggest("zzz", ["a", "b"]), "choose from a, b");
    }
}

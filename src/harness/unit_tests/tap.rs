//! The Test Anything Protocol: lines such as `not ok 2 - empty row`.

/// One test's line, and the comments after it.
#[derive(Debug, Clone, PartialEq)]
pub struct TapPoint {
    pub is_ok: bool,
    /// Its own, or else its place among the others.
    pub number: usize,
    pub description: String,
    /// Whether it is marked SKIP or TODO, and so shows nothing.
    pub is_excused: bool,
    pub comments: String,
    /// Of the text, counted from 1.
    pub line: usize,
}

/// Subtests are indented, and so count as comments.
pub fn tap_points(text: &str) -> Vec<TapPoint> {
    let mut points: Vec<TapPoint> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if let Some(point) = point(line, points.len() + 1, index + 1) {
            points.push(point);
        } else if let Some(last) = points.last_mut().filter(|_| line.starts_with(['#', ' '])) {
            last.comments += line.trim_start_matches(['#', ' ']);
            last.comments.push('\n');
        }
    }
    points
}

fn point(text: &str, place: usize, line: usize) -> Option<TapPoint> {
    let rest = text
        .strip_prefix("not ")
        .unwrap_or(text)
        .strip_prefix("ok")?;
    if !rest.is_empty() && !rest.starts_with(' ') {
        return None;
    }
    let (rest, directive) = rest.split_once(" #").unwrap_or((rest, ""));
    let directive = directive.trim().to_lowercase();
    let rest = rest.trim();
    let (first_word, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let (number, description) = first_word.parse().map_or((place, rest), |it| (it, after));
    Some(TapPoint {
        is_ok: text.starts_with("ok"),
        number,
        description: description.trim_start_matches(['-', ' ']).into(),
        is_excused: directive.starts_with("skip") || directive.starts_with("todo"),
        comments: String::new(),
        line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_descriptions_and_directives_are_optional() {
        let text = "TAP version 14\n1..4\nok\nnot ok 2 - a row\n# got 3\n    ok 9\nokay\n\
                    ok 7 # SKIP\nok 空的\n";
        let points = tap_points(text);
        let seen = points
            .iter()
            .map(|it| (it.is_ok, it.number, &*it.description, it.is_excused));
        let expected = [
            (true, 1, "", false),
            (false, 2, "a row", false),
            (true, 7, "", true),
            (true, 4, "空的", false),
        ];
        assert_eq!(Vec::from_iter(seen), expected);
        assert_eq!(points[1].comments, "got 3\nok 9\n");
    }
}

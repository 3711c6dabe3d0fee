//! Which column takes the grades. A wrong one would replace another assignment's.

use super::titles::Title;
use crate::error::{Result, bail};
use crate::model::Class;
use crate::text;

const MAX_LISTED_ASSIGNMENTS: usize = 8;

/// The column that the teacher named with `--column`.
pub fn given(titles: &[Title], header: &[String], given: &str) -> Result<usize> {
    let given = given.trim();
    let exact = columns(titles, |it| it.whole == given);
    if exact.is_empty() && header.iter().any(|heading| heading.trim() == given) {
        bail!(
            "--column {given} names a column that cannot take grades; {}",
            alternatives(titles)
        );
    }
    let titles = assignments(titles);
    let closest_first = [
        exact,
        columns(&titles, |it| it.is_named(given)),
        columns(&titles, |it| it.tag == Some(given) || it.has_part(given)),
    ];
    match closest_first
        .iter()
        .find(|it| !it.is_empty())
        .map(Vec::as_slice)
    {
        Some(&[only]) => Ok(only),
        Some(several) => bail!(
            "--column {given} does not name one column of the roster, but several ({}); \
             give a whole title that only one has",
            text::list(
                several.iter().map(|&it| &header[it]),
                MAX_LISTED_ASSIGNMENTS
            )
        ),
        None => bail!(
            "--column {given} does not name one column of the roster; {}",
            text::suggest(given, titles.iter().map(|it| it.whole))
        ),
    }
}

/// The assignment that is named like the output folder, or else like a problem, or else the only
/// one. The weaker the sign, the less it may replace.
pub fn guessed(
    titles: &[Title],
    class: &Class,
    has_grades: &dyn Fn(usize) -> bool,
) -> Result<usize> {
    let titles = assignments(titles);
    if let [only] = named_like(&titles, &[&class.title])[..] {
        return Ok(only);
    }
    let problems = class.problems.iter();
    let names: Vec<&str> = problems
        .flat_map(|it| [it.id.as_str(), &it.title])
        .collect();
    let likely = named_like(&titles, &names);
    let mut candidates = titles.clone();
    candidates.retain(|it| titles.len() == 1 || likely.contains(&it.column));
    let [title] = candidates[..] else {
        bail!(
            "the roster has several assignments ({}); run again with --column NAME",
            listed(&titles)
        );
    };
    if title.is_sibling_of(&class.title) {
        bail!(
            "\"{}\" looks like another assignment than {}; export the gradebook again, \
             or name that column with --column",
            title.whole,
            class.title
        );
    }
    let is_for_the_problem = class.problems.len() == 1 && names.iter().any(|it| title.is_named(it));
    if !is_for_the_problem && has_grades(title.column) {
        bail!(
            "\"{}\" has grades already, and is not named like {}; export the gradebook again, \
             or name that column with --column to replace them",
            title.whole,
            class.title
        );
    }
    Ok(title.column)
}

/// The columns that have one of the names; failing that, those that have one among their words.
fn named_like(titles: &[Title], names: &[&str]) -> Vec<usize> {
    let named = columns(titles, |title| names.iter().any(|it| title.is_named(it)));
    if !named.is_empty() {
        return named;
    }
    // A number or a letter alone is in too many titles.
    let mut telling = names.to_vec();
    telling.retain(|it| it.chars().count() > 1 && it.contains(char::is_alphabetic));
    columns(titles, |title| telling.iter().any(|it| title.has_words(it)))
}

fn assignments<'a>(titles: &[Title<'a>]) -> Vec<Title<'a>> {
    titles
        .iter()
        .filter(|it| it.is_assignment)
        .copied()
        .collect()
}

fn columns(titles: &[Title], fits: impl Fn(&Title) -> bool) -> Vec<usize> {
    titles
        .iter()
        .filter(|it| fits(it))
        .map(|it| it.column)
        .collect()
}

fn listed(titles: &[Title]) -> String {
    text::list(titles.iter().map(|it| it.whole), MAX_LISTED_ASSIGNMENTS)
}

fn alternatives(titles: &[Title]) -> String {
    match &assignments(titles)[..] {
        [] => "leave the option out".into(),
        titles => format!("choose among {}", listed(titles)),
    }
}

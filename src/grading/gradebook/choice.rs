//! Which column takes the grades. A wrong one would replace another assignment's.

use super::titles::Title;
use crate::error::{Error, Result, bail, error};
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

/// What the grading says of the assignment, and the export of its columns.
pub struct Clues<'a> {
    pub class: &'a Class,
    /// The assignment's title, where the download's file names have it.
    pub download: Option<&'a str>,
    pub has_grades: &'a dyn Fn(usize) -> bool,
    /// Whether a column has a grade for somebody who now has a total.
    pub would_lose_grades: &'a dyn Fn(usize) -> bool,
}

impl Clues<'_> {
    /// That of the output folder, and the same with `hw` for `homework` or the other way round.
    fn folder_names(&self) -> [String; 2] {
        let name = self.class.title.to_lowercase();
        let other = if name.contains("homework") {
            name.replace("homework", "hw")
        } else {
            name.replace("hw", "homework")
        };
        [name, other]
    }

    fn problem_names(&self) -> Vec<&str> {
        let problems = self.class.problems.iter();
        Vec::from_iter(problems.flat_map(|it| [it.id.as_str(), &it.title]))
    }
}

/// For a list that has a `usual` column: the assignment's own, if the list has that too.
pub fn own_or_usual(titles: &[Title], usual: usize, clues: &Clues) -> Result<usize> {
    let titles = assignments(titles);
    let names = clues.folder_names();
    let own = columns(&titles, |title| {
        names.iter().any(|name| title.is_for_grades_of(name))
    });
    let alike = named_like(&titles, &names);
    match own[..] {
        [only] => Ok(only),
        [] if alike.is_empty() || alike.contains(&usual) || !(clues.has_grades)(usual) => Ok(usual),
        _ => bail!(
            "it is not clear which column is for {} ({}); run again with --column NAME",
            clues.class.title,
            listed(&titles)
        ),
    }
}

/// The assignment that the download names, or that is named like the output folder, or else like a
/// problem, or else the only one. The weaker the sign, the less it may replace.
pub fn guessed(titles: &[Title], clues: &Clues) -> Result<usize> {
    let titles = assignments(titles);
    let by_folder = named_like(&titles, &clues.folder_names());
    let by_download = columns(&titles, |it| {
        clues.download.is_some_and(|name| it.is_named(name))
    });
    if let [only] = by_download[..]
        && (by_folder.is_empty() || by_folder.contains(&only))
    {
        return Ok(only);
    }
    let title = match titles.iter().find(|it| by_folder == [it.column]) {
        Some(title) => checked_by_folder(title, &titles, clues)?,
        None => by_problem(&titles, clues)?,
    };
    if let Some(download) = clues.download
        && !title.is_named(download)
        && (!by_download.is_empty() || title.is_sibling_of(download))
    {
        bail!(
            "the download is that of {download}, and not of \"{}\"; check both, and --out, \
             or name the column with --column",
            title.whole
        );
    }
    Ok(title.column)
}

/// A title that has more words than the folder's name may be another assignment's, as `HW1 Written`
/// or `Pre-Lab 1 Quiz`. It is sure only if it names a problem too.
fn checked_by_folder<'a>(title: &Title<'a>, titles: &[Title], clues: &Clues) -> Result<Title<'a>> {
    let by_problem = named_like(titles, &clues.problem_names());
    let is_whole = clues.folder_names().iter().any(|it| title.is_named(it));
    if is_whole || by_problem.contains(&title.column) {
        return Ok(*title);
    }
    if !by_problem.is_empty() {
        return Err(several_assignments(titles));
    }
    if (clues.would_lose_grades)(title.column) {
        bail!(
            "\"{}\" has grades already, and only a part of its title is like {}; \
             name the assignment's column with --column",
            title.whole,
            clues.class.title
        );
    }
    Ok(*title)
}

fn by_problem<'a>(titles: &[Title<'a>], clues: &Clues) -> Result<Title<'a>> {
    let (class, names) = (clues.class, clues.problem_names());
    let likely = named_like(titles, &names);
    let mut candidates = titles.to_vec();
    candidates.retain(|it| titles.len() == 1 || likely.contains(&it.column));
    let [title] = candidates[..] else {
        return Err(several_assignments(titles));
    };
    if clues
        .folder_names()
        .iter()
        .any(|it| title.is_sibling_of(it))
    {
        bail!(
            "\"{}\" looks like another assignment than {}; export the gradebook again, \
             or name that column with --column",
            title.whole,
            class.title
        );
    }
    let is_for_the_problem = class.problems.len() == 1 && names.iter().any(|it| title.is_named(it));
    if !is_for_the_problem && (clues.has_grades)(title.column) {
        bail!(
            "\"{}\" has grades already, and is not named like {}; export the gradebook again, \
             or name that column with --column to replace them",
            title.whole,
            class.title
        );
    }
    Ok(title)
}

fn several_assignments(titles: &[Title]) -> Error {
    error!(
        "the roster has several assignments ({}); run again with --column NAME",
        listed(titles)
    )
}

/// The columns that have one of the names; failing that, those that have one among their words.
fn named_like(titles: &[Title], names: &[impl AsRef<str>]) -> Vec<usize> {
    let mut names = Vec::from_iter(names.iter().map(AsRef::as_ref));
    let named = columns(titles, |title| names.iter().any(|it| title.is_named(it)));
    if !named.is_empty() {
        return named;
    }
    // A number or a letter alone is in too many titles.
    names.retain(|it| it.chars().count() > 1 && it.contains(char::is_alphabetic));
    columns(titles, |title| names.iter().any(|it| title.has_words(it)))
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

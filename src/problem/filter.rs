//! `--case`: choosing some of the cases by name.

use super::definition::Problem;
use crate::error::{Result, bail};
use crate::text;
use std::collections::HashSet;

/// Keeps the cases that any filter names, and the problems that have any of those.
pub fn filter_cases(problems: &mut Vec<Problem>, filters: &[String]) -> Result<()> {
    if filters.is_empty() {
        return Ok(());
    }
    let cases = problems.iter().flat_map(Problem::cases);
    let names: Vec<String> = cases.map(|case| case.name.clone()).collect();
    let mut kept = HashSet::new();
    for filter in filters {
        let selected = select(&names, filter);
        if selected.is_empty() {
            bail!(
                "no case matches `{filter}`; {}",
                text::suggest(filter, &names)
            );
        }
        kept.extend(selected);
    }
    for problem in problems.iter_mut() {
        problem.retain_cases(|case| kept.contains(&case.name));
    }
    problems.retain(|problem| !problem.cases().is_empty());
    Ok(())
}

/// A case or a folder by its whole name or a pattern; failing that, by any part of its name.
fn select<'a>(names: &'a [String], filter: &str) -> Vec<&'a String> {
    let wanted = filter.trim_end_matches('/').trim_end_matches(".in");
    let mut selected = matching(names, wanted);
    selected.extend(matching(names, &format!("{wanted}/*")));
    if selected.is_empty() {
        selected = matching(names, &format!("*{wanted}*"));
    }
    selected
}

fn matching<'a>(names: &'a [String], pattern: &str) -> Vec<&'a String> {
    names
        .iter()
        .filter(|name| text::glob(pattern, name))
        .collect()
}

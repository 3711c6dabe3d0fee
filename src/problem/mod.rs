//! Workspaces, problems and their cases, read from disk.

mod cases;
mod config;
mod draft;
mod manifest;
mod settings;
mod solutions;
mod workspace;

pub use cases::{Case, CaseEncoding, Cases};
pub use config::ConfigFile;
pub use draft::Draft;
pub use manifest::{Group, Scoring};
pub use settings::{Checker, Overrides, Protocol, ScoreUnit, Settings};
pub use solutions::Label;
pub use workspace::Workspace;

use crate::error::{Error, Result, bail, error};
use crate::model::group_of;
use crate::text;
use std::path::PathBuf;

#[derive(Debug, Clone)]
pub struct Problem {
    pub id: String,
    pub title: String,
    /// None for a plain folder of cases.
    pub folder: Option<PathBuf>,
    pub settings: Settings,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// Patterns for the names of students' files that are meant for this problem.
    pub file_patterns: Vec<String>,
    pub weight: f64,
    pub groups: Vec<Group>,
    pub cases: Cases,
}

impl Problem {
    pub fn has_points(&self) -> bool {
        self.groups.iter().any(|group| group.points > 0.0)
    }

    pub fn lacks(&self, role: &str) -> Error {
        error!(
            "{0} has no {role}; add problems/{0}/{role}.c, or one in another language",
            self.id
        )
    }

    pub fn cases_in<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'a Case> {
        self.cases
            .paired
            .iter()
            .filter(move |case| group_of(&case.name) == group)
    }

    /// One message for each group that counts for the verdict, yet was given no points.
    pub fn unlisted_groups(&self) -> Vec<String> {
        let names: std::collections::BTreeSet<&str> = self
            .cases
            .paired
            .iter()
            .map(|case| group_of(&case.name))
            .collect();
        let unlisted = names.into_iter().filter(|name| {
            self.has_points() && self.groups.iter().all(|group| group.name != *name)
        });
        let explain = |name| {
            format!(
                "{}: the cases in {} count for the verdict but earn nothing; list their group in problem.toml",
                self.id,
                self.cases.root.join(name).display()
            )
        };
        unlisted.map(explain).collect()
    }

    /// One message for each group whose points nobody could earn.
    pub fn empty_groups(&self) -> Vec<String> {
        let empty = self
            .groups
            .iter()
            .filter(|group| group.points > 0.0 && self.cases_in(&group.name).next().is_none());
        let explain = |group: &Group| {
            let folder = self.cases.root.join(&group.name);
            format!(
                "{}: group `{}` has points but no cases; add some to {}, or take its points out of problem.toml",
                self.id,
                group.name,
                folder.display()
            )
        };
        empty.map(explain).collect()
    }
}

/// Keeps the cases that a filter names: a case or a folder exactly, else by pattern or by part.
pub fn filter_cases(problems: &mut Vec<Problem>, filters: &[String]) -> Result<()> {
    if filters.is_empty() {
        return Ok(());
    }
    let names: Vec<String> = problems
        .iter()
        .flat_map(|problem| &problem.cases.paired)
        .map(|case| case.name.clone())
        .collect();
    let mut kept = std::collections::HashSet::new();
    for filter in filters {
        let wanted = filter.trim_end_matches('/').trim_end_matches(".in");
        let patterns = [
            vec![wanted.to_owned(), format!("{wanted}/*")],
            vec![format!("*{wanted}*")],
        ];
        let select = |patterns: Vec<String>| {
            names
                .iter()
                .filter(|name| patterns.iter().any(|pattern| text::glob(pattern, name)))
                .collect::<Vec<_>>()
        };
        match patterns
            .into_iter()
            .map(select)
            .find(|selected| !selected.is_empty())
        {
            Some(selected) => kept.extend(selected),
            None => bail!(
                "no case matches `{filter}`; {}",
                text::suggest(filter, &names)
            ),
        }
    }
    for problem in problems.iter_mut() {
        problem
            .cases
            .paired
            .retain(|case| kept.contains(&case.name));
    }
    problems.retain(|problem| !problem.cases.paired.is_empty());
    Ok(())
}

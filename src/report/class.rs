//! A graded class, in a few lines for the terminal.

use super::style::{self, BOLD, DIM, NOTICE, PLAIN, Screen};
use crate::model::{Class, Report, Verdict};
use crate::text::{self, count, number};
use std::collections::BTreeMap;

pub fn summary(screen: &mut Screen, report: &Report, class: &Class) {
    for problem in &class.problems {
        let mut tally: BTreeMap<Verdict, usize> = BTreeMap::new();
        let submissions = || {
            report
                .submissions
                .iter()
                .filter(|submission| submission.problem == problem.id)
        };
        submissions().for_each(|submission| *tally.entry(submission.verdict).or_default() += 1);
        screen.put(BOLD, &problem.id).put(PLAIN, ":");
        for (verdict, students) in tally {
            screen
                .put(PLAIN, format!("  {students} "))
                .put(style::of(verdict), verdict.to_string());
        }
        screen.line(PLAIN, "");
    }
    let totals: Vec<f64> = report.rows().filter_map(|row| row.total).collect();
    let mean = (!totals.is_empty()).then(|| {
        format!(
            "; the mean is {} of {}",
            number(totals.iter().sum::<f64>() / totals.len() as f64),
            number(class.max_total())
        )
    });
    screen.line(
        BOLD,
        format!(
            "{} of {} graded{}",
            totals.len(),
            count(class.students.len(), "student"),
            mean.unwrap_or_default()
        ),
    );
}

/// Each thing that stands between a student and a grade, those with one cause gathered together.
pub fn questions(report: &Report) -> Vec<(String, String)> {
    let mut by_cause: Vec<(Vec<&String>, String)> = Vec::new();
    for row in report.rows() {
        let undecided: Vec<_> = row
            .submissions
            .iter()
            .filter(|submission| submission.is_undecided())
            .collect();
        let causes = undecided
            .chunk_by(|a, b| a.cause() == b.cause())
            .map(|same| {
                let problems = text::list(same.iter().map(|submission| &submission.problem), 5);
                format!(
                    "{} {problems}: {}",
                    same[0].verdict,
                    same[0].cause().map_or("", String::as_str)
                )
            });
        for cause in row.student.question.clone().into_iter().chain(causes) {
            match by_cause.iter_mut().find(|(_, other)| *other == cause) {
                Some((students, _)) => students.push(&row.student.name),
                None => by_cause.push((vec![&row.student.name], cause)),
            }
        }
    }
    by_cause
        .into_iter()
        .map(|(students, cause)| (text::list(students, 5), cause))
        .collect()
}

/// A titled list of at most `most` entries.
pub fn listing(screen: &mut Screen, title: &str, entries: &[(String, String)], most: usize) {
    if entries.is_empty() {
        return;
    }
    screen.line(NOTICE.bold(), format!("\n{title}"));
    for (who, what) in entries.iter().take(most) {
        screen.put(BOLD, format!("  {}", text::visible(who))).line(
            PLAIN,
            format!("  {}", what.trim_end().replace('\n', "\n    ")),
        );
    }
    if entries.len() > most {
        screen.line(
            DIM,
            format!("  … and {} more; -v shows all", entries.len() - most),
        );
    }
}

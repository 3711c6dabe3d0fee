//! A graded class, in a few lines for the terminal.

use super::style::{self, BOLD, NOTICE, PLAIN, Screen};
use super::words::{self, Catalog, InWords};
use crate::model::{Report, Row, Submission, Verdict};
use crate::text::{self, count, number};
use std::collections::{BTreeMap, HashMap};

/// One entry of a list for the teacher.
pub struct ListItem {
    /// The students, or the file, that it is about.
    pub subject: String,
    pub text: String,
}

/// How many students got each verdict, and the mean.
pub fn summary(screen: &mut Screen, report: &Report) {
    let Some(class) = &report.class else { return };
    for problem in &class.problems {
        let mut tally: BTreeMap<Verdict, usize> = BTreeMap::new();
        for submission in &report.submissions {
            if submission.problem == problem.id {
                *tally.entry(submission.verdict()).or_default() += 1;
            }
        }
        screen.put(BOLD, &problem.id).put(PLAIN, ":");
        for (verdict, students) in tally {
            screen.put(PLAIN, format!("  {students} "));
            screen.put(style::of(verdict), verdict.to_string());
        }
        screen.newline();
    }
    let mut graded = report.rows();
    graded.retain(|row| row.total.is_some());
    let counted = graded.iter().filter(|row| !row.is_off_roster);
    let totals = Vec::from_iter(counted.filter_map(|row| row.total));
    let students = count(class.students.len(), "student");
    let mut line = format!("{} of {students} graded", graded.len());
    if !totals.is_empty() {
        let mean = totals.iter().sum::<f64>() / totals.len() as f64;
        line += &format!(
            "; the mean is {} of {}",
            number(mean),
            number(class.max_total())
        );
        if totals.len() < graded.len() {
            line += &format!(", without {} on no roster", graded.len() - totals.len());
        }
    }
    screen.line(BOLD, line);
}

/// Each thing that stands between a student and a grade. Students with one cause share an item.
pub fn questions(report: &Report) -> Vec<ListItem> {
    let mut causes = Vec::new();
    let mut students_with: HashMap<String, Vec<&str>> = HashMap::new();
    for row in report.rows() {
        for cause in questions_about(&row) {
            let students = students_with.entry(cause.clone()).or_default();
            if students.is_empty() {
                causes.push(cause);
            }
            students.push(&row.student.name);
        }
    }
    let items = causes.into_iter().map(|cause| ListItem {
        subject: text::list(&students_with[&cause], 5),
        text: cause,
    });
    items.collect()
}

fn questions_about(row: &Row) -> Vec<String> {
    let mut questions = Vec::from_iter(row.student.question.as_ref().map(InWords::in_words));
    let submissions = row.parts.iter().map(|part| part.submission);
    let open: Vec<&Submission> = submissions.filter(|it| it.needs_decision()).collect();
    for alike in open.chunk_by(|a, b| asked_about(a) == asked_about(b)) {
        let problems = text::list(alike.iter().map(|submission| &submission.problem), 5);
        let (verdict, question) = asked_about(alike[0]);
        questions.push(format!("{verdict} {problems}: {question}"));
    }
    questions
}

fn asked_about(submission: &Submission) -> (Verdict, String) {
    let question = words::question(submission, Catalog::english()).unwrap_or_default();
    (submission.verdict(), question)
}

/// A warning for each score that an override has put over the problem's maximum.
pub fn scores_over_the_maximum(report: &Report) -> Vec<String> {
    let mut warnings = Vec::new();
    for submission in &report.submissions {
        let given = submission.score_before_penalties();
        if let Some(score) = given.filter(|it| *it > submission.max_score) {
            warnings.push(format!(
                "an override gives {} {} for {}, over its {}; check that this is meant",
                submission.student.as_deref().unwrap_or_default(),
                number(score),
                submission.problem,
                number(submission.max_score)
            ));
        }
    }
    warnings
}

/// A titled list of at most `most` items. An empty one is not shown.
pub fn listing(screen: &mut Screen, title: &str, items: &[ListItem], most: usize) {
    if items.is_empty() {
        return;
    }
    screen.line(NOTICE.bold(), format!("\n{title}"));
    for item in items.iter().take(most) {
        let indented = item.text.trim_end().replace('\n', "\n    ");
        screen.put(BOLD, format!("  {}", text::visible(&item.subject)));
        screen.line(PLAIN, format!("  {indented}"));
    }
    screen.count_the_rest(items.len(), most);
}

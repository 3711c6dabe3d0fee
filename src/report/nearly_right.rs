//! The programs that are nearly right, and the overrides that would credit each group of them.

use super::class::ListItem;
use super::words::{Catalog, InWords, say};
use crate::model::{NearlyRightGroup, NearlyRightMember, Report, Shortfall};
use crate::text::{self, number};
use std::collections::BTreeSet;

/// In the output folder.
pub const FOLDER: &str = "nearly-right";

/// Each names at most `most` students.
pub fn items(report: &Report, most: usize) -> Vec<ListItem> {
    let mut items = Vec::new();
    for group in report.nearly_right() {
        let mut lines = vec![
            title_of(&group),
            text::list(group.members.iter().map(with_scores), most),
        ];
        if has_scores(&group) {
            lines.push(format!(
                "To credit this, add {} to your overrides.",
                file_name(&group)
            ));
        } else if group.shortfall != Shortfall::Format {
            lines.push("--explain looks for repairs that would settle the scores.".into());
        }
        items.push(ListItem {
            subject: group.problem.into(),
            text: lines.join("\n"),
        });
    }
    items
}

fn title_of(group: &NearlyRightGroup) -> String {
    if let Shortfall::Cause(cause) = group.shortfall {
        return cause.in_words();
    }
    let causes = BTreeSet::from_iter(group.members.iter().flat_map(|it| &it.finding.causes));
    let causes = Vec::from_iter(causes.iter().map(|it| it.in_words().to_lowercase()));
    format!("Format: {}", causes.join("; "))
}

fn with_scores(member: &NearlyRightMember) -> String {
    let would_score = member.finding.would_score.map_or("?".into(), number);
    let (name, score) = (text::visible(member.student), number(member.finding.score));
    format!("{name} {score} → {would_score}")
}

fn has_scores(group: &NearlyRightGroup) -> bool {
    group
        .members
        .iter()
        .any(|it| it.finding.would_score.is_some())
}

fn file_name(group: &NearlyRightGroup) -> String {
    let shortfall = match group.shortfall {
        Shortfall::Format => "format",
        Shortfall::Cause(cause) => cause.id(),
    };
    format!(
        "{FOLDER}/{}.{shortfall}.toml",
        text::file_name(group.problem)
    )
}

/// The name and the text of a file of overrides, for each group that can be credited. The reasons
/// are in the language of the feedback.
pub fn credits(report: &Report, catalog: &Catalog) -> Vec<(String, String)> {
    let groups = report.nearly_right().into_iter().filter(has_scores);
    groups
        .map(|it| (file_name(&it), overrides_for(&it, catalog)))
        .collect()
}

fn overrides_for(group: &NearlyRightGroup, catalog: &Catalog) -> String {
    let reason = match group.shortfall {
        Shortfall::Format => say!(catalog, "credited-for-format"),
        Shortfall::Cause(_) => say!(catalog, "credited-for-slip"),
    };
    // The file that it is added to may lack its last line break.
    let mut entries = format!("\n# Nearly right. {}\n", title_of(group));
    for member in &group.members {
        if let Some(score) = member.finding.would_score {
            entries += &format!(
                "\n[[override]]\nstudent = {}\nproblem = {}\nscore = {}\nreason = {}\n",
                toml::Value::from(member.student),
                toml::Value::from(group.problem),
                number(score),
                toml::Value::from(reason.as_str()),
            );
        }
    }
    entries
}

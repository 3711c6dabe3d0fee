//! For the judges that keep samples, statements and solutions as fields of a web form.

use super::package::{Data, Package, PackageCase, Solution, StatementFile, Subtask};
use crate::error::Result;
use crate::language::Source;
use crate::problem::Label;

impl Package {
    /// The samples are shown there, and not judged, so they earn nothing. One that is also a test
    /// stays a test, since moving it would change the scores.
    pub(super) fn set_tests(
        &mut self,
        samples: Vec<(String, String)>,
        mut tests: Vec<PackageCase>,
    ) -> Result<()> {
        if tests.iter().all(|test| test.points == 0.0) {
            let each = 100.0 / tests.len() as f64;
            tests.iter_mut().for_each(|test| test.points = each);
        }
        let words = |bytes: &[u8]| {
            blake3::hash(
                crate::text::clean_lines(&String::from_utf8_lossy(bytes))
                    .trim_end()
                    .as_bytes(),
            )
        };
        let inputs = tests
            .iter()
            .map(|test| Ok(words(&test.input.bytes()?)))
            .collect::<Result<Vec<_>>>()?;
        let count = samples.len();
        let shown = samples.into_iter().filter(|(input, answer)| {
            !answer.trim().is_empty() && !inputs.contains(&words(input.as_bytes()))
        });
        let sample = |((input, answer), number): ((String, String), usize)| PackageCase {
            is_sample: true,
            ..PackageCase::new(number, Data::Text(input), Some(Data::Text(answer)))
        };
        let samples: Vec<PackageCase> = shown.zip(1..).map(sample).collect();
        self.notes.extend((samples.len() < count).then(|| {
            "a sample that is empty, or is also a test, is not added to the group `sample`".into()
        }));
        self.subtasks = vec![Subtask::of("sample", samples), Subtask::of("tests", tests)];
        Ok(())
    }

    pub(super) fn set_statement<const N: usize>(&mut self, parts: [(&str, String); N]) {
        let sections = parts
            .iter()
            .filter(|(_, body)| !body.trim().is_empty())
            .map(|(heading, body)| format!("\n## {heading}\n\n{}\n", body.trim()));
        let text = format!(
            "# {}\n{}",
            self.title.as_deref().unwrap_or_default(),
            sections.collect::<String>()
        );
        self.statement.push(StatementFile {
            name: "statement.md".into(),
            data: Data::Text(text),
        });
    }

    pub(super) fn add_pasted_solution(&mut self, language: &str, code: &str) {
        let extension = match language.to_lowercase().as_str() {
            "c++" => "cpp".into(),
            "python" | "python3" => "py".into(),
            "javascript" => "js".into(),
            other => crate::text::file_name(other),
        };
        self.solutions.push(Solution {
            label: Label::Accepted,
            source: Source::single(&format!("solution.{extension}"), code),
        });
    }
}

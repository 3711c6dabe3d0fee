//! Which of a student's programs counts for which problem.

use super::programs::{Candidate, Finder, MAX_PROGRAMS};
use super::unpack::{Code, Contents};
use crate::text;

const NAME_THE_FILE: &str = "name the one that counts with `file` in overrides.toml";
const SET_A_SCORE: &str = "put the source file in the download, or set a `score` in overrides.toml";

pub enum Choice {
    Program(Candidate),
    Missing,
    Unclear(String),
}

/// One student's programs, some placed and some not yet.
pub struct Assignment<'a> {
    contents: &'a Contents,
    finder: &'a Finder,
    /// For each problem, the file that the teacher chose, and the programs that seem meant for it.
    problems: Vec<(Option<&'a str>, Vec<Candidate>)>,
    /// Programs whose names do not tell.
    pub spare: Vec<Candidate>,
    /// Programs named for a problem that is not being graded.
    aside: Vec<Candidate>,
    by_samples: Vec<String>,
    refusal: Option<String>,
}

impl<'a> Assignment<'a> {
    /// Places what names can place. `files` is the teacher's choice for each problem.
    pub fn by_name(
        contents: &'a Contents,
        finder: &'a Finder,
        files: Vec<Option<&'a str>>,
    ) -> Self {
        let all = finder.programs(&contents.code.iter().collect::<Vec<_>>());
        let too_many = (all.len() > MAX_PROGRAMS)
            .then(|| format!("there are more than {MAX_PROGRAMS} programs; {NAME_THE_FILE}"));
        let refusal = contents
            .refusal
            .as_ref()
            .map(|limit| format!("{limit}; {SET_A_SCORE}"))
            .or(too_many);
        let problems = files.into_iter().map(|file| (file, Vec::new())).collect();
        let mut assignment = Self {
            contents,
            finder,
            problems,
            spare: Vec::new(),
            aside: Vec::new(),
            by_samples: Vec::new(),
            refusal,
        };
        let chosen: Vec<Choice> = assignment
            .problems
            .iter()
            .filter_map(|(file, _)| Some(assignment.chosen_by_teacher((*file)?)))
            .collect();
        let is_chosen = |candidate: &Candidate| {
            chosen.iter().any(
                |choice| matches!(choice, Choice::Program(chosen) if chosen.source.label == candidate.source.label),
            )
        };
        let (graded, is_only) = (assignment.problems.len(), all.len() == 1);
        for candidate in all.into_iter().filter(|candidate| !is_chosen(candidate)) {
            let named = finder.named_problems(&candidate.entry);
            let ours: Vec<usize> = named
                .iter()
                .copied()
                .filter(|problem| *problem < graded)
                .collect();
            match ours[..] {
                [] if !(named.is_empty() || graded == 1 && is_only) => {
                    assignment.aside.push(candidate)
                }
                _ if graded == 1 => assignment.problems[0].1.push(candidate),
                [problem] => assignment.problems[problem].1.push(candidate),
                _ if assignment.refusal.is_none() => assignment.spare.push(candidate),
                _ => {}
            }
        }
        assignment
    }

    /// `passed` gives, for each spare program, the problems whose samples it passes. One that
    /// passes those of a problem that already has a program becomes its rival.
    pub fn by_samples(&mut self, passed: &[Vec<usize>]) {
        for (candidate, passed) in std::mem::take(&mut self.spare).into_iter().zip(passed) {
            match passed[..] {
                [problem] => {
                    self.by_samples.push(candidate.source.label.clone());
                    self.problems[problem].1.push(candidate);
                }
                _ => self.spare.push(candidate),
            }
        }
    }

    pub fn notes(&self, program: &Candidate) -> Vec<String> {
        let matched = self.by_samples.contains(&program.source.label).then(|| {
            format!(
                "{} was matched to this problem because it passes its samples",
                program.entry
            )
        });
        let unused = [&self.spare, &self.aside]
            .into_iter()
            .filter(|unused| !unused.is_empty())
            .map(|unused| format!("not graded: {}", entries(unused)));
        matched
            .into_iter()
            .chain(self.contents.notes.iter().cloned())
            .chain(unused)
            .chain(self.contents.unread.iter().take(5).cloned())
            .collect()
    }

    pub fn choice(&self, problem: usize) -> Choice {
        let (file, fitting) = &self.problems[problem];
        match (file, &self.refusal, &fitting[..]) {
            (Some(file), ..) => self.chosen_by_teacher(file),
            (_, Some(refusal), _) => Choice::Unclear(refusal.clone()),
            (_, _, [only]) => Choice::Program(only.clone()),
            (_, _, []) => self.doubt(problem).map_or(Choice::Missing, Choice::Unclear),
            (_, _, rivals) => Choice::Unclear(format!(
                "there is more than one program ({}); {NAME_THE_FILE}",
                entries(rivals)
            )),
        }
    }

    /// Why a problem without a program may not simply be missing.
    fn doubt(&self, problem: usize) -> Option<String> {
        let Contents {
            code,
            earlier,
            others,
            unread,
            ..
        } = self.contents;
        let has_program = self
            .problems
            .iter()
            .any(|(file, fitting)| file.is_some() || !fitting.is_empty());
        let documents = others
            .iter()
            .filter(|name| !has_program || self.finder.named_problems(name).contains(&problem));
        let unexplained: Vec<String> = unread
            .iter()
            .cloned()
            .chain(documents.map(|name| format!("{name} is not source code")))
            .collect();
        let may_be_it = |code: &&Code| {
            let named = self.finder.named_problems(&code.file.name);
            named.is_empty() || named.contains(&problem)
        };
        Some(if !self.spare.is_empty() {
            format!(
                "neither the name nor the samples tell whether {} is for this problem; {NAME_THE_FILE}, or set a `score`",
                entries(&self.spare)
            )
        } else if !unexplained.is_empty() {
            format!(
                "no program was found: {}; {SET_A_SCORE}",
                text::list(unexplained, 3)
            )
        } else if let Some(code) = earlier.iter().find(may_be_it) {
            format!(
                "the latest attempt has no program for it, but an earlier one has {}; {NAME_THE_FILE}, or set a `score`",
                code.origin
            )
        } else if !code.is_empty() && !has_program {
            format!(
                "no file is named for this problem or holds a program; {NAME_THE_FILE}, or set a `score`"
            )
        } else {
            return None;
        })
    }

    fn chosen_by_teacher(&self, wanted: &str) -> Choice {
        let tests: [&dyn Fn(&str) -> bool; 2] = [&|path| path == wanted, &|path| {
            format!("/{path}/").contains(&format!("/{wanted}/"))
        }];
        for (code, is_meant) in [&self.contents.code, &self.contents.earlier]
            .into_iter()
            .flat_map(|code| tests.map(|test| (code, test)))
        {
            let named: Vec<&Code> = code
                .iter()
                .filter(|code| is_meant(&code.file.name) || is_meant(&code.origin))
                .collect();
            let mut found = self.finder.programs(&code.iter().collect::<Vec<_>>());
            found.retain(|candidate| {
                named
                    .iter()
                    .any(|code| code.origin == candidate.source.label)
            });
            match &if found.is_empty() {
                self.finder.programs(&named)
            } else {
                found
            }[..]
            {
                [] => {}
                [only] => return Choice::Program(only.clone()),
                rivals => {
                    return Choice::Unclear(format!(
                        "`{wanted}` in overrides.toml fits several programs ({}); give the whole path",
                        entries(rivals)
                    ));
                }
            }
        }
        let advice = text::suggest(
            wanted,
            self.contents.code.iter().map(|code| &code.file.name),
        );
        Choice::Unclear(format!(
            "`{wanted}` in overrides.toml is not among this student's source files; {advice}"
        ))
    }
}

fn entries(candidates: &[Candidate]) -> String {
    let mut names: Vec<&String> = candidates
        .iter()
        .map(|candidate| &candidate.entry)
        .collect();
    names.sort_by(|a, b| text::natural(a, b));
    text::list(names, 5)
}

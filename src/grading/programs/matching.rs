//! Which of a student's programs counts for which problem.

use super::finder::{Candidate, MAX_PROGRAMS, ProgramFinder};
use crate::grading::download::{Contents, SubmittedFile};
use crate::model::{Note, Unclear, UnreadCause, UnreadFile};
use crate::text;

pub enum Choice {
    Program(Candidate),
    Missing,
    Unclear(Unclear),
}

/// One student's programs, some placed and some not yet.
pub struct Matching<'a> {
    contents: &'a Contents,
    finder: &'a ProgramFinder,
    /// For each problem, the file that the teacher chose, and the programs that seem meant for it.
    problems: Vec<(Option<&'a str>, Vec<Candidate>)>,
    /// Programs whose names do not tell.
    spare: Vec<Candidate>,
    /// Programs named for a problem that is not being graded.
    aside: Vec<Candidate>,
    by_samples: Vec<String>,
    refusal: Option<Unclear>,
}

impl<'a> Matching<'a> {
    /// Places what names can place. `files` is the teacher's choice for each problem.
    pub fn by_name(
        contents: &'a Contents,
        finder: &'a ProgramFinder,
        files: Vec<Option<&'a str>>,
    ) -> Self {
        let all = finder.programs(&contents.code);
        let too_many = (all.len() > MAX_PROGRAMS).then_some(Unclear::TooManyPrograms {
            limit: MAX_PROGRAMS,
        });
        let refusal = contents.refusal.map(Unclear::OverLimit).or(too_many);
        let problems = files.into_iter().map(|file| (file, Vec::new())).collect();
        let mut matching = Self {
            contents,
            finder,
            problems,
            spare: Vec::new(),
            aside: Vec::new(),
            by_samples: Vec::new(),
            refusal,
        };
        let chosen: Vec<Choice> = matching
            .problems
            .iter()
            .filter_map(|(file, _)| Some(matching.chosen_by_teacher((*file)?)))
            .collect();
        let is_chosen = |candidate: &Candidate| {
            chosen.iter().any(
                |choice| matches!(choice, Choice::Program(chosen) if chosen.source.label == candidate.source.label),
            )
        };
        let (graded, is_only) = (matching.problems.len(), all.len() == 1);
        for candidate in all.into_iter().filter(|candidate| !is_chosen(candidate)) {
            let named = finder.named_problems(&candidate.entry);
            let ours: Vec<usize> = named
                .iter()
                .copied()
                .filter(|problem| *problem < graded)
                .collect();
            match ours[..] {
                [] if !(named.is_empty() || graded == 1 && is_only) => {
                    matching.aside.push(candidate)
                }
                _ if graded == 1 => matching.problems[0].1.push(candidate),
                [problem] => matching.problems[problem].1.push(candidate),
                _ if matching.refusal.is_none() => matching.spare.push(candidate),
                _ => {}
            }
        }
        matching
    }

    /// The programs whose names do not tell their problem.
    pub fn spare(&self) -> &[Candidate] {
        &self.spare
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

    pub fn notes(&self, program: &Candidate) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.by_samples.contains(&program.source.label) {
            notes.push(Note::MatchedBySamples {
                program: program.entry.clone(),
            });
        }
        notes.extend(self.contents.notes.iter().cloned());
        for unused in [&self.spare, &self.aside] {
            if !unused.is_empty() {
                notes.push(Note::NotGraded {
                    programs: entries(unused),
                });
            }
        }
        notes.extend(
            self.contents
                .unread
                .iter()
                .take(5)
                .cloned()
                .map(Note::Unread),
        );
        notes
    }

    pub fn choice(&self, problem: usize) -> Choice {
        let (file, fitting) = &self.problems[problem];
        match (file, &self.refusal, &fitting[..]) {
            (Some(file), ..) => self.chosen_by_teacher(file),
            (_, Some(refusal), _) => Choice::Unclear(refusal.clone()),
            (_, _, [only]) => Choice::Program(only.clone()),
            (_, _, []) => self.doubt(problem).map_or(Choice::Missing, Choice::Unclear),
            (_, _, rivals) => Choice::Unclear(Unclear::RivalPrograms {
                programs: entries(rivals),
            }),
        }
    }

    /// Why a problem without a program may not simply be missing.
    fn doubt(&self, problem: usize) -> Option<Unclear> {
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
        let unexplained: Vec<UnreadFile> = unread
            .iter()
            .cloned()
            .chain(documents.map(|name| UnreadFile {
                name: name.clone(),
                cause: UnreadCause::NotSource,
            }))
            .collect();
        let may_be_it = |code: &&SubmittedFile| {
            let named = self.finder.named_problems(&code.file.name);
            named.is_empty() || named.contains(&problem)
        };
        Some(if !self.spare.is_empty() {
            Unclear::UnplacedPrograms {
                programs: entries(&self.spare),
            }
        } else if !unexplained.is_empty() {
            Unclear::NoProgram { files: unexplained }
        } else if let Some(code) = earlier.iter().find(may_be_it) {
            Unclear::OnlyInEarlierAttempt {
                path: code.origin.clone(),
            }
        } else if !code.is_empty() && !has_program {
            Unclear::NoFileFits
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
            let named: Vec<&SubmittedFile> = code
                .iter()
                .filter(|code| is_meant(&code.file.name) || is_meant(&code.origin))
                .collect();
            let mut found = self.finder.programs(code);
            found.retain(|candidate| {
                named
                    .iter()
                    .any(|code| code.origin == candidate.source.label)
            });
            match &if found.is_empty() {
                self.finder.programs_among(&named)
            } else {
                found
            }[..]
            {
                [] => {}
                [only] => return Choice::Program(only.clone()),
                rivals => {
                    return Choice::Unclear(Unclear::ChosenFileIsAmbiguous {
                        chosen: wanted.into(),
                        programs: entries(rivals),
                    });
                }
            }
        }
        let files = self
            .contents
            .code
            .iter()
            .map(|code| code.file.name.clone())
            .collect();
        Choice::Unclear(Unclear::ChosenFileIsMissing {
            chosen: wanted.into(),
            files,
        })
    }
}

fn entries(candidates: &[Candidate]) -> Vec<String> {
    let mut names: Vec<String> = candidates
        .iter()
        .map(|candidate| candidate.entry.clone())
        .collect();
    names.sort_by(|a, b| text::natural(a, b));
    names
}

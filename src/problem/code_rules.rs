//! `forbid` and `require`.

use super::manifest::ProblemFolder;
use super::recipe::Recipe;
use crate::error::Result;
use crate::language::{Grammar, Name};
use serde::Serialize;
use std::fmt;
use std::str::FromStr;
use toml::Spanned;

const RECURSION: &str = "recursion";
/// Words for what no rule can find, each with the languages in which it is a keyword or a name.
const IDEAS: &[(&str, &[Grammar])] = &[
    ("array", &[Grammar::Cpp, Grammar::Python]),
    ("arrays", &[]),
    ("function", &[Grammar::Cpp, Grammar::Javascript]),
    ("functions", &[]),
    ("global", &[Grammar::Python, Grammar::Javascript]),
    ("loop", &[Grammar::Rust]),
    ("pointer", &[]),
    ("pointers", &[]),
];
/// A syllabus writes these as `For` or `do-while`, which no program would be found to use.
const CONTROL_WORDS: &[&str] = &[
    "break", "case", "catch", "continue", "do", "elif", "else", "except", "for", "goto", "if",
    "loop", "switch", "try", "while",
];

#[derive(Debug, Clone, Default, Serialize)]
pub struct CodeRules {
    pub forbidden: Vec<Subject>,
    pub required: Vec<Subject>,
}

impl CodeRules {
    pub fn is_empty(&self) -> bool {
        self.forbidden.is_empty() && self.required.is_empty()
    }
}

/// What a rule is about.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Subject {
    Recursion,
    Name(Name),
}

impl FromStr for Subject {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // As names, these would never be found, and so would forbid nothing.
        match text.trim().to_lowercase().as_str() {
            RECURSION => Ok(Self::Recursion),
            "loops" | "iteration" => Err("name each kind of loop: \"for\", \"while\"".into()),
            other if strsim::damerau_levenshtein(other, RECURSION) <= 2 => Err(format!(
                "there is no rule `{text}`; did you mean `{RECURSION}`?"
            )),
            other => match other.split(['-', '/']).next() {
                Some(word) if word != text.trim() && is_of_control_words(other) => Err(format!(
                    "there is no keyword `{text}`; write one by itself, as in \"{word}\""
                )),
                _ => text.parse().map(Self::Name),
            },
        }
    }
}

fn is_of_control_words(text: &str) -> bool {
    text.split(['-', '/']).all(|it| CONTROL_WORDS.contains(&it))
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Recursion => f.write_str(RECURSION),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl ProblemFolder<'_> {
    /// `recipe` already says which languages are accepted.
    pub(super) fn code_rules(&self, recipe: &Recipe) -> Result<CodeRules> {
        let (forbid, require) = (&self.keys.forbid, &self.keys.require);
        let mut languages = recipe.accepted_languages();
        if let Some(first) = forbid.iter().chain(require).next()
            && let Some(language) = languages.find(|it| it.grammar().is_none())
        {
            let cause = format!(
                "rules cannot be checked in {}, which the judge cannot parse; \
                 set `accept` to languages that are built in, or drop the rules",
                language.name
            );
            return Err(self.file.error_at(first.span(), cause));
        }
        for written in [forbid, require] {
            self.refuse_ideas(written, recipe)?;
        }
        let forbidden = self.subjects(forbid, &[])?;
        let required = self.subjects(require, &forbidden)?;
        Ok(CodeRules {
            forbidden,
            required,
        })
    }

    /// Such a rule would forbid nothing, or refuse every program.
    fn refuse_ideas(&self, written: &[Spanned<String>], recipe: &Recipe) -> Result<()> {
        let grammars = Vec::from_iter(recipe.accepted_languages().filter_map(|it| it.grammar()));
        for text in written {
            let Some((idea, users)) = IDEAS.iter().find(|(it, _)| it == text.get_ref()) else {
                continue;
            };
            // By itself, and for other languages than Rust too, it is meant as every kind of loop.
            let is_every_loop = *idea == "loop"
                && grammars != [Grammar::Rust]
                && !written.iter().any(|it| it.get_ref() == "while");
            if is_every_loop || !grammars.iter().any(|it| users.contains(it)) {
                let cause = format!(
                    "there is no rule about `{idea}` in general; name keywords, functions, \
                     modules or headers, as in [\"for\", \"while\", \"malloc\"]"
                );
                return Err(self.file.error_at(text.span(), cause));
            }
        }
        Ok(())
    }

    fn subjects(&self, written: &[Spanned<String>], forbidden: &[Subject]) -> Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        for text in written {
            let parsed = text.get_ref().parse::<Subject>();
            let subject = parsed.map_err(|cause| self.file.error_at(text.span(), cause))?;
            if forbidden.contains(&subject) {
                let cause = format!("`{subject}` is both forbidden and required; keep one");
                return Err(self.file.error_at(text.span(), cause));
            }
            if !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        Ok(subjects)
    }
}

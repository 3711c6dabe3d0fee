//! Finding what a rule describes in a program.

use super::collisions;
use super::conditions::{self, Condition, Place};
use super::rule::{Catalogue, Rule, regex};
use super::view::{self, View};
use crate::error::Result;
use crate::language::{self, Definitions, Grammar, Include, Staged, StagedFile, Tree};
use crate::model::DialectUse;
use crate::text;
use regex_lite::{Captures, Regex};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

/// Nobody types a longer file, and it is not searched.
const MAX_SEARCHED_BYTES: usize = 1 << 20;
/// Nor is one rule followed to more places than this.
const MAX_FINDS: usize = 5000;
/// How much of the code a note quotes.
const QUOTED_COLUMNS: usize = 60;

pub struct Find {
    /// Its file's place among the staged ones.
    pub file: usize,
    pub span: Range<usize>,
    /// For each group of the pattern, its name in braces and its text.
    pub groups: Vec<(String, String)>,
}

/// A file of the student's. What is learnt of it is worked out once, when it is first needed.
struct File<'a> {
    place: usize,
    staged: &'a StagedFile,
    masked: String,
    tree: OnceCell<Option<Tree<'a>>>,
}

pub struct Search<'a> {
    staged: &'a Staged,
    /// All that the compiler printed about the program.
    messages: &'a str,
    files: Vec<File<'a>>,
    definitions: OnceCell<Definitions>,
}

impl<'a> Search<'a> {
    pub fn new(staged: &'a Staged, messages: &'a str) -> Self {
        let mut files = Vec::new();
        for (place, file) in staged.files.iter().enumerate() {
            if !file.is_support() && file.text.len() <= MAX_SEARCHED_BYTES {
                files.push(File {
                    place,
                    staged: file,
                    masked: staged.language.syntax.mask(&file.text),
                    tree: OnceCell::new(),
                });
            }
        }
        Self {
            staged,
            messages,
            files,
            definitions: OnceCell::new(),
        }
    }

    /// In the order of the files and of their text.
    pub fn rule(&self, rule: &Rule) -> Result<Vec<Find>> {
        let mut finds = self.pattern(&rule.find, rule.view, &rule.only)?;
        if let Some(given) = rule.given.as_ref().filter(|_| !finds.is_empty()) {
            let given = regex(given)?;
            if !self.files.iter().any(|it| given.is_match(&it.staged.text)) {
                return Ok(Vec::new());
            }
        }
        for name in &rule.complaints {
            finds = self.complained_of(finds, Catalogue::get()?.complaint(name)?)?;
        }
        Ok(finds)
    }

    pub fn pattern(&self, pattern: &str, view: View, only: &[Condition]) -> Result<Vec<Find>> {
        let pattern = regex(pattern)?;
        let mut all = Vec::new();
        for file in &self.files {
            all.extend(self.in_file(file, &pattern, view));
        }
        if !only.is_empty() {
            all.truncate(MAX_FINDS);
        }
        let meets_all = |find| only.iter().all(|it| self.holds(*it, find, &all));
        let kept: Vec<bool> = all.iter().map(meets_all).collect();
        let finds = all.into_iter().zip(kept).filter(|(_, is_kept)| *is_kept);
        Ok(finds.map(|(find, _)| find).collect())
    }

    /// As the student knows it.
    pub fn describe(&self, rule: &Rule, find: &Find) -> DialectUse {
        let code = Vec::from_iter(self.text_of(find).split_whitespace()).join(" ");
        DialectUse {
            dialect: rule.dialect.clone(),
            file: text::visible(&self.staged.files[find.file].original),
            line: self.line_of(find),
            code: text::head(
                &text::printable(super::with_plain_names(&code)),
                QUOTED_COLUMNS,
            ),
        }
    }

    fn text_of(&self, find: &Find) -> &'a str {
        &self.staged.files[find.file].text[find.span.clone()]
    }

    /// The name that a find is about.
    fn subject_of<'f>(&'f self, find: &'f Find) -> &'f str {
        let group = find.groups.iter().find(|(name, _)| name == "{subject}");
        group.map_or(self.text_of(find), |(_, text)| text)
    }

    /// From 1.
    fn line_of(&self, find: &Find) -> usize {
        let before = &self.staged.files[find.file].text[..find.span.start];
        before.matches('\n').count() + 1
    }

    fn in_file(&self, file: &File<'a>, pattern: &Regex, view: View) -> Vec<Find> {
        let (text, masked) = (&file.staged.text, &file.masked);
        let spans = match view {
            View::Code => return matches(file, pattern, masked),
            View::Strings => return matches(file, pattern, &view::only_strings(text, masked)),
            View::Text => return matches(file, pattern, &view::without_comments(text, masked)),
            View::Includes => {
                let includes = Include::all_in(text, self.staged.language.syntax).into_iter();
                let fitting = includes.filter(|include| pattern.is_match(&include.path));
                fitting.map(|include| include.span).collect()
            }
            View::Globals => collisions::uses_of_globals(masked, self.definitions()),
            View::Messages => lines_named_in(self.messages, file.staged, pattern),
        };
        let finds = spans.into_iter().map(|span| Find {
            file: file.place,
            span,
            groups: Vec::new(),
        });
        finds.collect()
    }

    /// Those of `finds` about which the compiler said what `complaint` describes.
    fn complained_of(&self, finds: Vec<Find>, complaint: &str) -> Result<Vec<Find>> {
        let mut answers: HashMap<String, bool> = HashMap::new();
        let mut kept = Vec::new();
        for find in finds {
            let code = self.subject_of(&find);
            if complaint.contains("{it}") && !self.messages.contains(code) {
                continue;
            }
            let it = regex_lite::escape(code);
            let file = regex_lite::escape(&self.staged.files[find.file].name);
            let line = self.line_of(&find).to_string();
            let values = [("{it}", &*it), ("{file}", &file), ("{line}", &line)];
            let pattern = language::fill(complaint, &values);
            if !answers.contains_key(&pattern) && answers.len() < MAX_FINDS {
                answers.insert(pattern.clone(), regex(&pattern)?.is_match(self.messages));
            }
            if answers.get(&pattern) == Some(&true) {
                kept.push(find);
            }
        }
        Ok(kept)
    }

    /// `all` is everything that the pattern found.
    fn holds(&self, condition: Condition, find: &Find, all: &[Find]) -> bool {
        let file = self.files.iter().find(|file| file.place == find.file);
        let Some(tree) = file.and_then(|file| self.tree(file)) else {
            return false;
        };
        let place = Place::new(tree, &find.span);
        match condition {
            Condition::NotOwn => !self.defines(self.subject_of(find)),
            Condition::Unused => place.is_unused(),
            Condition::LastInBlock => {
                let rest = find.span.end..place.end_of_block();
                let mut in_file = all.iter().filter(|other| other.file == find.file);
                !in_file.any(|other| rest.contains(&other.span.start))
            }
            Condition::OneOfSeveral => all.len() > 1,
            Condition::MayRunAgain => place.may_run_again(),
            Condition::StartsStatement => place.starts_statement(),
            Condition::InMain => place.is_in_main(),
            Condition::OutsideClass => !place.is_in_class(),
            Condition::OutsideFunction => !place.is_in_function(),
            Condition::Parses => !tree.has_errors(),
        }
    }

    fn defines(&self, name: &str) -> bool {
        match self.staged.language.grammar() {
            Some(Grammar::C | Grammar::Cpp) => self.definitions().has(name),
            _ => self.trees().any(|tree| conditions::binds(tree, name)),
        }
    }

    fn definitions(&self) -> &Definitions {
        self.definitions.get_or_init(|| {
            let mut definitions = Definitions::default();
            self.trees().for_each(|tree| definitions.add(tree));
            definitions
        })
    }

    fn trees(&self) -> impl Iterator<Item = &Tree<'a>> {
        self.files.iter().filter_map(|file| self.tree(file))
    }

    fn tree<'f>(&self, file: &'f File<'a>) -> Option<&'f Tree<'a>> {
        let parse = || self.staged.language.parse(&file.staged.text);
        file.tree.get_or_init(parse).as_ref()
    }
}

/// `view` has the offsets of the file's own text.
fn matches(file: &File, pattern: &Regex, view: &str) -> Vec<Find> {
    let has_it = pattern.capture_names().any(|name| name == Some("it"));
    let mut finds = Vec::new();
    for captures in pattern.captures_iter(view) {
        let found = if has_it {
            captures.name("it")
        } else {
            captures.get(0)
        };
        // Part of a masked character is no place to edit.
        if let Some(found) = found.filter(|it| file.staged.text.get(it.range()).is_some()) {
            finds.push(Find {
                file: file.place,
                span: found.range(),
                groups: groups(pattern, &captures, &file.staged.text),
            });
        }
    }
    finds
}

fn groups(pattern: &Regex, captures: &Captures, text: &str) -> Vec<(String, String)> {
    let mut groups = Vec::new();
    for name in pattern.capture_names().flatten() {
        let value = captures.name(name).and_then(|it| text.get(it.range()));
        groups.push((format!("{{{name}}}"), value.unwrap_or_default().into()));
    }
    groups
}

/// The lines of `file` about which the compiler said something that `pattern` matches.
fn lines_named_in(messages: &str, file: &StagedFile, pattern: &Regex) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for message in messages.lines() {
        let rest = message.trim_start_matches("./").strip_prefix(&file.name);
        let number = rest.and_then(|rest| rest.strip_prefix(':')?.split(':').next()?.parse().ok());
        if let Some(number) = number.filter(|_| pattern.is_match(message)) {
            spans.extend(span_of_line(&file.text, number));
        }
    }
    spans
}

fn span_of_line(text: &str, number: usize) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let before = lines.by_ref().take(number.checked_sub(1)?);
    let start: usize = before.map(str::len).sum();
    Some(start..start + lines.next()?.trim_end().len())
}

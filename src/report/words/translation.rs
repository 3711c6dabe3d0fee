//! A teacher's own file of messages, checked against the English ones.

use super::catalog::{Catalog, ENGLISH, built_in_text};
use super::language::built_in_named;
use crate::error::{Result, bail, error};
use crate::model::MIB;
use crate::{files, text};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement};
use fluent_syntax::parser::{self, ParserError};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The ids of messages that only the class page shows in other languages start with this.
const FOR_THE_TEACHER: &str = "question-";

/// Each message's id, with the variables that it uses.
pub(super) type Outline<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// Something wrong in a file of messages.
#[derive(Debug)]
pub(super) struct Mistake {
    /// In bytes, from the start of the text.
    offset: usize,
    cause: String,
}

impl Mistake {
    /// `part` is a slice of `whole`.
    fn at(part: &str, whole: &str, cause: String) -> Self {
        let offset = part.as_ptr().addr() - whole.as_ptr().addr();
        Self { offset, cause }
    }
}

/// The file's name is its language: zh-TW.ftl changes some built-in messages, and ru.ftl has
/// Russian plurals. The warning is of messages that stay in English.
pub(super) fn read(path: &Path) -> Result<(Catalog, Option<String>)> {
    let file = path.display();
    let bytes = files::read(path, MIB)?;
    let decoded = text::decode(&bytes, None);
    if !decoded.sure {
        bail!("{file} is not UTF-8, and its encoding is unclear; save it as UTF-8");
    }
    let translation = text::clean_lines(&decoded.text);
    let english = built_in_text(ENGLISH);
    let known = outline(&english).map_err(|it| error!("a built-in message: {}", it.cause))?;
    let given = checked(&translation, &known).map_err(|Mistake { offset, cause }| {
        let before = translation.bytes().take(offset);
        let index = before.filter(|byte| *byte == b'\n').count();
        let line = text::visible(translation.lines().nth(index).unwrap_or_default());
        let (number, line) = (index + 1, text::head(&line, 100));
        error!("{file}:{number}: {cause}\n  {number} | {line}")
    })?;
    if given.is_empty() {
        bail!("{file} holds no message; write each as `id = text`");
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(language) = built_in_named(&name) {
        return Ok((Catalog::translated(language, &translation), None));
    }
    let for_students = known.keys().filter(|id| !id.starts_with(FOR_THE_TEACHER));
    let missing = Vec::from_iter(for_students.filter(|id| !given.contains_key(*id)));
    let warning = (!missing.is_empty()).then(|| {
        let ids = text::list(&missing, 3);
        format!("{file} lacks some messages, which stay in English: {ids}")
    });
    Ok((Catalog::translated(&name, &translation), warning))
}

fn checked<'a>(translation: &'a str, known: &Outline) -> Result<Outline<'a>, Mistake> {
    let given = outline(translation)?;
    for (id, variables) in &given {
        let Some(offered) = known.get(id) else {
            let cause = format!(
                "unknown message `{id}`; {}",
                text::suggest(id, known.keys())
            );
            return Err(Mistake::at(id, translation, cause));
        };
        if let Some(name) = variables.iter().find(|name| !offered.contains(*name)) {
            let remedy = text::suggest(name, offered);
            let cause = format!("`{id}` has no variable `{name}`; {remedy}");
            return Err(Mistake::at(name, translation, cause));
        }
    }
    // To Fluent this is plain text, which would reach every student as it stands.
    let mut braces = translation.match_indices('｛');
    if let Some((offset, _)) =
        braces.find(|(at, it)| translation[at + it.len()..].trim_start().starts_with('$'))
    {
        let cause = "a variable's braces are full-width; type them in English mode".into();
        return Err(Mistake { offset, cause });
    }
    Ok(given)
}

pub(super) fn outline(text: &str) -> Result<Outline<'_>, Mistake> {
    let resource = match parser::parse_runtime(text) {
        Ok(resource) => resource,
        Err((resource, errors)) => match errors.first() {
            Some(error) => return Err(bad_syntax(error)),
            None => resource,
        },
    };
    let mut outline = Outline::new();
    for entry in &resource.body {
        let message = match entry {
            Entry::Message(message) => message,
            Entry::Term(term) => return Err(unsupported(term.id.name, text)),
            _ => continue,
        };
        let id = message.id.name;
        if outline.insert(id, variables_of(message, text)?).is_some() {
            let cause = format!("`{id}` is given twice; delete one");
            return Err(Mistake::at(id, text, cause));
        }
    }
    Ok(outline)
}

/// At the start of the message, since an open brace is only noticed lines later.
fn bad_syntax(error: &ParserError) -> Mistake {
    Mistake {
        offset: error.slice.as_ref().unwrap_or(&error.pos).start,
        cause: format!(
            "this message cannot be read ({error}); write `id = text` with variables as \
             {{ $name }}, in half-width punctuation, and indent any further lines with spaces"
        ),
    }
}

fn unsupported(name: &str, text: &str) -> Mistake {
    let cause = format!(
        "`{name}` is not a variable, and there are no terms, functions or references; \
         write {{ ${name} }}, or the words themselves"
    );
    Mistake::at(name, text, cause)
}

fn variables_of<'a>(message: &Message<&'a str>, text: &str) -> Result<BTreeSet<&'a str>, Mistake> {
    let id = message.id.name;
    let Some(pattern) = &message.value else {
        let cause = format!("`{id}` has no text; write it after the `=`");
        return Err(Mistake::at(id, text, cause));
    };
    let mut variables = BTreeSet::new();
    let mut open = Vec::from_iter(expressions_in(pattern));
    while let Some(expression) = open.pop() {
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                open.extend(variants.iter().flat_map(|it| expressions_in(&it.value)));
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => {
                variables.insert(id.name);
            }
            InlineExpression::Placeable { expression } => open.push(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
            InlineExpression::FunctionReference { id, .. }
            | InlineExpression::MessageReference { id, .. }
            | InlineExpression::TermReference { id, .. } => return Err(unsupported(id.name, text)),
        }
    }
    Ok(variables)
}

fn expressions_in<S>(pattern: &Pattern<S>) -> impl Iterator<Item = &Expression<S>> {
    pattern.elements.iter().filter_map(|element| match element {
        PatternElement::Placeable { expression } => Some(expression),
        PatternElement::TextElement { .. } => None,
    })
}

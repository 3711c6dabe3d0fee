//! A program's own macros, and their expansion. Those of libraries stay as names.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// How many tokens the macros of one program may give. Past that, it counts as unparsed.
const MAX_EXPANDED_TOKENS: usize = 1 << 20;
pub const EMPTY_STRING: &str = "\"\"";

#[derive(Clone)]
pub struct Token {
    pub text: String,
    pub line: usize,
    /// Symbols come one character at a time, so this tells `+ +` from `++`.
    pub follows_space: bool,
    /// The macros that it came out of, which it cannot stand for again.
    pub origins: Rc<Vec<String>>,
}

struct Macro {
    /// None for a macro that takes no parentheses.
    parameters: Option<Vec<String>>,
    takes_more: bool,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros {
    by_name: HashMap<String, Macro>,
    expanded_tokens: usize,
}

impl Macros {
    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn is_exhausted(&self) -> bool {
        self.expanded_tokens > MAX_EXPANDED_TOKENS
    }

    /// `tokens` are those after `#define`.
    pub fn define(&mut self, tokens: &[Token]) {
        let Some((name, mut body)) = tokens.split_first() else {
            return;
        };
        let (mut parameters, mut takes_more) = (None, false);
        if body
            .first()
            .is_some_and(|it| it.text == "(" && !it.follows_space)
            && let Some(end) = body.iter().position(|it| it.text == ")")
        {
            let list = String::from_iter(body[1..end].iter().map(|it| it.text.as_str()));
            let names = list
                .split(',')
                .map(|name| match name.trim_end_matches('.') {
                    "" => "__VA_ARGS__".to_owned(),
                    name => name.to_owned(),
                });
            (parameters, takes_more) = (Some(names.collect()), list.ends_with("..."));
            body = &body[end + 1..];
        }
        let definition = Macro {
            parameters,
            takes_more,
            body: body.to_vec(),
        };
        self.by_name.insert(name.text.clone(), definition);
    }

    pub fn undefine(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        let mut waiting = VecDeque::from(tokens);
        let mut done = Vec::new();
        while let Some(token) = waiting.pop_front() {
            let Some(expansion) = self.expansion_of(&token, &mut waiting) else {
                done.push(token);
                continue;
            };
            self.expanded_tokens += expansion.len() + token.origins.len();
            if let Some(next) = waiting.front_mut() {
                next.follows_space = true;
            }
            for token in expansion.into_iter().rev() {
                waiting.push_front(token);
            }
        }
        done
    }

    /// Takes its arguments off `rest`. None where `name` is no use of a macro.
    fn expansion_of(&self, name: &Token, rest: &mut VecDeque<Token>) -> Option<Vec<Token>> {
        let definition = self.by_name.get(&name.text)?;
        if name.origins.contains(&name.text) || self.is_exhausted() {
            return None;
        }
        let mut arguments = HashMap::new();
        if let Some(parameters) = &definition.parameters {
            let most = if definition.takes_more {
                parameters.len()
            } else {
                usize::MAX
            };
            let mut given = take_arguments(rest, most)?;
            given.resize(parameters.len(), Vec::new());
            arguments.extend(parameters.iter().map(String::as_str).zip(given));
        }
        Some(substitute(name, &definition.body, &arguments))
    }
}

/// The last of `most` arguments takes all that are left, with their commas.
fn take_arguments(rest: &mut VecDeque<Token>, most: usize) -> Option<Vec<Vec<Token>>> {
    rest.pop_front_if(|it| it.text == "(")?;
    let (mut arguments, mut current) = (Vec::new(), Vec::new());
    let mut depth = 0;
    while let Some(token) = rest.pop_front() {
        match token.text.as_str() {
            ")" if depth == 0 => break,
            "," if depth == 0 && arguments.len() + 1 < most => {
                arguments.push(std::mem::take(&mut current));
                continue;
            }
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
        current.push(token);
    }
    arguments.push(current);
    Some(arguments)
}

fn substitute(name: &Token, body: &[Token], arguments: &HashMap<&str, Vec<Token>>) -> Vec<Token> {
    let origins = Rc::new([&name.origins[..], std::slice::from_ref(&name.text)].concat());
    let mut result: Vec<Token> = Vec::new();
    // One `#` quotes what follows, and two join it to what came before.
    let mut hashes = 0;
    let mut follows_argument = true;
    for token in body {
        if token.text == "#" {
            hashes += 1;
            continue;
        }
        let own = Token {
            text: if hashes == 1 {
                EMPTY_STRING
            } else {
                &token.text
            }
            .into(),
            line: name.line,
            follows_space: token.follows_space || follows_argument,
            origins: origins.clone(),
        };
        let argument = arguments.get(own.text.as_str());
        follows_argument = argument.is_some();
        let mut pieces = argument.cloned().unwrap_or_else(|| vec![own]);
        if let Some(first) = pieces.first_mut() {
            first.follows_space |= follows_argument;
        }
        if std::mem::take(&mut hashes) == 2 {
            join(&mut result, &mut pieces);
        }
        result.extend(pieces);
        if result.len() > MAX_EXPANDED_TOKENS {
            break;
        }
    }
    result
}

/// `, ## __VA_ARGS__` only drops its comma where there are no more arguments.
fn join(before: &mut Vec<Token>, after: &mut Vec<Token>) {
    match before.last_mut() {
        Some(last) if last.text == "," && after.is_empty() => _ = before.pop(),
        Some(last) if last.text != "," && !after.is_empty() => last.text += &after.remove(0).text,
        _ => {}
    }
}

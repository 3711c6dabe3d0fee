//! A function that is missing, or not as the problem wants it.

use super::in_words::InWords;
use crate::model::{CodePlace, Misfit};
use crate::text::{count, visible};

impl InWords for CodePlace {
    fn in_words(&self) -> String {
        format!("{}:{}", visible(&self.file), self.line)
    }
}

impl InWords for Misfit {
    fn in_words(&self) -> String {
        match self {
            Self::MissingFile { name } => format!("the file {} is missing", visible(name)),
            Self::Missing {
                name,
                declaration,
                near,
            } => {
                let wanted = visible(declaration.as_ref().unwrap_or(name));
                let words = format!("the problem needs `{wanted}`, which is not defined");
                match near {
                    Some(near) => format!("{words}; is `{}` meant to be it?", visible(near)),
                    None => words,
                }
            }
            Self::Misdeclared {
                name,
                place,
                declaration,
            } => {
                let remedy = match declaration {
                    Some(declaration) => format!("it must be `{}`", visible(declaration)),
                    None => "check its parameters, its result, and words such as `static`, \
                             `public` and `pub`"
                        .into(),
                };
                let place = place.in_words();
                format!("`{name}` at {place} is not declared as the problem needs; {remedy}")
            }
            Self::Arity {
                name,
                place,
                takes,
                given,
            } => format!(
                "`{name}` at {} has {}, and the problem calls it with {given}",
                place.in_words(),
                count(*takes, "parameter")
            ),
            Self::NotExported { name, place } => format!(
                "`{name}` at {} is not exported; add it to `module.exports`, or write `export` \
                 before it",
                place.in_words()
            ),
            Self::Clash { name, place } => format!(
                "`{name}` at {} is also defined by the problem's own code; give it another name",
                place.in_words()
            ),
        }
    }
}

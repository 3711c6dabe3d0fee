//! Notes on how a submission was read, and the teacher's decisions about it.

use super::in_words::InWords;
use crate::model::{
    Effect, Note, Override, Penalty, UnreadCause, UnreadFile, Unwrapping, Wrapping,
};
use crate::text::{self, number};

impl InWords for Note {
    fn in_words(&self) -> String {
        match self {
            Self::Converted {
                file,
                encoding,
                is_guess,
            } => {
                let doubt = if *is_guess { " (a guess)" } else { "" };
                format!("{file} was read as {encoding}{doubt} and converted to UTF-8")
            }
            Self::InputsAsSaved => "judged on the inputs as they were saved, with no newline at \
                                    the end; with one, the program earns less"
                .into(),
            Self::Dialect(found) => format!("not standard, but allowed: {}", found.in_words()),
            Self::Obstacle(found) => format!("cannot run here: {}", found.in_words()),
            Self::Misfit(misfit) => misfit.in_words(),
            Self::ProvidedInstead { files } => {
                format!("replaced by the problem's own: {}", text::list(files, 5))
            }
            Self::OwnMainLeftOut(place) => format!(
                "statements outside functions that read or print are left out, from {} on",
                place.in_words()
            ),
            Self::RuleUnchecked(rule) => rule.in_words(),
            Self::Late => "Canvas marks it as late".into(),
            Self::LatestAttempt { attempts, latest } => {
                format!("the latest of {attempts} attempts counts ({latest})")
            }
            Self::MatchedBySamples { program } => {
                format!("{program} was matched to this problem because it passes its samples")
            }
            Self::MatchedByNumber { program } => {
                format!("{program} was matched to this problem by its number")
            }
            Self::LeftOut { files, cause } => {
                format!("left out as {}: {}", cause.in_words(), text::list(files, 5))
            }
            Self::NotGraded { programs } => format!("not graded: {}", text::list(programs, 5)),
            Self::Unread(file) => file.in_words(),
            Self::Unwrapped(how) => how.in_words(),
            Self::RepeatedNames => {
                "the archive holds some names twice; only one file of each name is read".into()
            }
            Self::NamesGuessed { encoding } => format!(
                "file names were read as {encoding}, which is a guess; --encoding sets another"
            ),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

impl InWords for Unwrapping {
    fn in_words(&self) -> String {
        let Self { file, language, .. } = self;
        let (taken, left_out) = match self.wrapping {
            Wrapping::Text => (format!("the text of {file} was"), "around the code"),
            Wrapping::Page => (format!("the online text ({file}) was"), "around the code"),
            Wrapping::Notebook => (
                format!("the code cells of {file} were"),
                "that only Jupyter understands",
            ),
        };
        let mut words = format!("{taken} judged as a {language} program");
        if self.lines_left_out > 0 {
            let lines = text::count(self.lines_left_out, "line");
            words += &format!(", without {lines} {left_out}");
        }
        words
    }
}

impl InWords for UnreadFile {
    fn in_words(&self) -> String {
        let predicate = match &self.cause {
            UnreadCause::NotSource => "is not source code",
            UnreadCause::Disguised => {
                "is a document, archive or binary under the name of a source file"
            }
            UnreadCause::UnknownArchive => {
                "is part of a split archive, or no zip, 7z, RAR or tar; unpack it into a folder"
            }
            UnreadCause::CodeByAnotherName => {
                "seems to hold a program, but is not a source file in a known language"
            }
            UnreadCause::BesideSource => {
                "holds a program, but a source file comes first unless `file` chooses otherwise"
            }
            UnreadCause::AmongLitter => "is hidden, or in a folder of a tool's that is not read",
            UnreadCause::NestedTooDeep { limit } => {
                &format!("is past the limit of {limit} archives within each other")
            }
            UnreadCause::Unreadable(error) => &error.to_string(),
        };
        format!("{} {predicate}", text::head(&self.name, 120))
    }
}

impl InWords for Override {
    fn in_words(&self) -> String {
        match self {
            Self::Entry { effects, reason } => {
                let effects: Vec<String> = effects.iter().map(Effect::in_words).collect();
                format!("{}: {reason}", effects.join(", "))
            }
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

impl InWords for Effect {
    fn in_words(&self) -> String {
        match self {
            Self::HandedInAs(name) => format!("handed in as {name}"),
            Self::FileCounts(file) => format!("{file} counts"),
            Self::Accepted => "score confirmed".into(),
            Self::Score(score) => format!("score set to {}", number(*score)),
            Self::LatePenalty(Penalty::Points(points)) => {
                format!("late penalty of {} points", number(*points))
            }
            Self::LatePenalty(Penalty::Percent(percent)) => {
                format!("late penalty of {}%", number(*percent))
            }
        }
    }
}

//! Advice on a failed case.
//!
//! To add a hint:
//!
//! 1. Add its variant here, and say who may see it.
//! 2. Name its message in report/words/hint.rs, and write that in each language's hints.ftl.
//! 3. Give it in compare/hint.rs for an output, or in engine/judge/hint.rs for a run. The first
//!    that fits is given, so put it before any more general one.
//! 4. Raise `FORMAT` in grading/judging/store.rs, or a regrade keeps results that lack it.

use super::audience::Audience;
use super::missing_module::MissingModule;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Hint {
    PrintedNothing,
    /// Lines end with CR LF, under a rule that minds it.
    CarriageReturns,
    NoFinalNewline,
    OnlySpacing,
    OnlyLetterCase,
    /// Punctuation was typed with a Chinese input method, or should have been.
    FullWidthCharacters,
    EscapeCodes,
    InvisibleCharacters,
    StopsShort,
    TextBeforeAnswer,
    TextAfterAnswer,
    TextAmongAnswer,
    NotUtf8,
    /// Under `numbers`, the output would be right without the numbers in its prompts.
    NumberInPrompt,
    /// Under `contains`, the phrase is there, but as the end of a longer word.
    NotAWholeWord,
    /// Under `contains`, the phrase is there, but only before one that it should follow.
    OutOfOrder,
    /// The diff is against one right answer, of perhaps many.
    CheckerDecided,
    /// The problem's `output_file` was not made.
    NoOutputFile {
        name: String,
    },
    Misnamed(MisnamedFile),
    /// The program ended with an exit code other than 0, and said nothing on stderr.
    SilentExit {
        language_id: String,
    },
    /// The run that checks memory did not come to its end.
    MemoryUnchecked,
    /// What the case expects on stderr was printed on stdout.
    BelongsOnStderr,
    /// After a deadlock: what the program printed may still be in its buffer.
    Flush {
        language_id: String,
    },
    /// The program ended at an import.
    MissingModule(MissingModule),
    /// From a file in format 1, which kept only the sentence.
    Format1(String),
}

/// The code names one of the case's files in a way that only Windows finds. Both are safe to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MisnamedFile {
    pub name: String,
    pub written: String,
}

impl Hint {
    pub fn audience(&self) -> Audience {
        match self {
            Self::PrintedNothing
            | Self::CarriageReturns
            | Self::NoFinalNewline
            | Self::OnlySpacing
            | Self::OnlyLetterCase
            | Self::FullWidthCharacters
            | Self::EscapeCodes
            | Self::InvisibleCharacters
            | Self::StopsShort
            | Self::TextBeforeAnswer
            | Self::TextAfterAnswer
            | Self::TextAmongAnswer
            | Self::NotUtf8
            | Self::NumberInPrompt
            | Self::NotAWholeWord
            | Self::OutOfOrder
            | Self::CheckerDecided
            | Self::MemoryUnchecked
            | Self::NoOutputFile { .. }
            | Self::SilentExit { .. }
            | Self::Flush { .. }
            | Self::Format1(_) => Audience::Everyone,
            Self::BelongsOnStderr | Self::Misnamed(_) => Audience::WhoeverSeesTheCase,
            Self::MissingModule(_) => Audience::WhoeverSeesTheCase,
        }
    }
}

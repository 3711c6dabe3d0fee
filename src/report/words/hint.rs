//! Advice on a failed case, in one line.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::Hint;

impl Translated for Hint {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = match self {
            Self::PrintedNothing => "hint-printed-nothing",
            Self::CarriageReturns => "hint-carriage-returns",
            Self::NoFinalNewline => "hint-no-final-newline",
            Self::OnlySpacing => "hint-only-spacing",
            Self::OnlyLetterCase => "hint-only-letter-case",
            Self::FullWidthCharacters => "hint-full-width",
            Self::EscapeCodes => "hint-escape-codes",
            Self::InvisibleCharacters => "hint-invisible-characters",
            Self::StopsShort => "hint-stops-short",
            Self::TextBeforeAnswer => "hint-text-before-answer",
            Self::TextAfterAnswer => "hint-text-after-answer",
            Self::TextAmongAnswer => "hint-text-among-answer",
            Self::NotUtf8 => "hint-not-utf8",
            Self::MemoryUnchecked => "hint-memory-unchecked",
            Self::NumberInPrompt => "hint-number-in-prompt",
            Self::NotAWholeWord => "hint-not-a-whole-word",
            Self::OutOfOrder => "hint-out-of-order",
            Self::CheckerDecided => "hint-checker-decided",
            Self::BelongsOnStderr => "hint-belongs-on-stderr",
            Self::SilentExit { language_id } => how_to_end(language_id),
            Self::Flush { language_id } => how_to_flush(language_id),
            Self::NoOutputFile { name } => {
                return say!(catalog, "hint-no-output-file", name = name);
            }
            Self::Misnamed(file) => return file.said_in(catalog),
            Self::MissingModule(module) => return module.said_in(catalog),
            Self::Format1(sentence) => return sentence.clone(),
        };
        say!(catalog, id)
    }
}

fn how_to_flush(language_id: &str) -> &'static str {
    match language_id {
        "c" => "hint-flush-c",
        "cpp" => "hint-flush-cpp",
        "python" => "hint-flush-python",
        "java" => "hint-flush-java",
        "javascript" => "hint-flush-javascript",
        "rust" => "hint-flush-rust",
        _ => "hint-flush-other",
    }
}

fn how_to_end(language_id: &str) -> &'static str {
    match language_id {
        "c" | "cpp" => "hint-end-c",
        "python" => "hint-end-python",
        "java" => "hint-end-java",
        "javascript" => "hint-end-javascript",
        "rust" => "hint-end-rust",
        _ => "hint-end-other",
    }
}

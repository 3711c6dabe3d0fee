//! Advice on a failed case, in one line.

use super::in_words::InWords;
use crate::model::Hint;

impl InWords for Hint {
    fn in_words(&self) -> String {
        let sentence = match self {
            Self::PrintedNothing => "the program printed nothing",
            Self::CarriageReturns => "lines end with a carriage return (CR); print \\n, not \\r\\n",
            Self::NoFinalNewline => "the last line lacks its newline",
            Self::OnlySpacing => "only spacing or line breaks differ",
            Self::OnlyLetterCase => "only letter case differs",
            Self::FullWidthCharacters => {
                "full-width and half-width characters differ, such as ：（），and :(), ; \
                 check the input method"
            }
            Self::EscapeCodes => {
                "the output holds terminal escape codes, for colour or to clear the screen; \
                 print plain text"
            }
            Self::InvisibleCharacters => {
                "the output holds invisible characters, which the diff draws"
            }
            Self::StopsShort => "the output is right so far, but stops short",
            Self::TextBeforeAnswer => {
                "a prompt or other text is printed before the answer; print the answer alone"
            }
            Self::TextAfterAnswer => "the answer is followed by more text, such as debug output",
            Self::TextAmongAnswer => {
                "prompts or debug text are mixed in with the answer; print those to stderr"
            }
            Self::NotUtf8 => "the output is not valid UTF-8 text",
            Self::MemoryUnchecked => "the run that checks memory did not come to its end",
            Self::NumberInPrompt => {
                "the answer is right but for a number in a prompt or label, and every number \
                 counts; write it as a word, or leave it out"
            }
            Self::NotAWholeWord => {
                "the answer is there only as part of a longer word; \
                 end a prompt with a space or a colon"
            }
            Self::OutOfOrder => "that text is printed, but too early or too few times",
            Self::CheckerDecided => {
                "a checker decided, so answers other than the expected one may be right too"
            }
            Self::NoOutputFile { name } => &format!(
                "the program must write its answer to the file {name}, and made no such file"
            ),
            Self::Misnamed(file) => &file.in_words(),
            Self::BelongsOnStderr => "the message was printed on stdout; print it on stderr",
            Self::SilentExit { language_id } => how_to_end(language_id),
            Self::Flush { language_id } => how_to_flush(language_id),
            Self::MissingModule(module) => &module.in_words(),
            Self::Format1(sentence) => sentence,
        };
        sentence.into()
    }
}

fn how_to_flush(language_id: &str) -> &'static str {
    match language_id {
        "c" => {
            "flush after each line that you print, with `fflush(stdout)`; \
             and end no `scanf` format with a space or \\n, which waits for more"
        }
        "cpp" => "flush after each line that you print, with `std::endl` or `fflush(stdout)`",
        "python" => {
            "flush after each line that you print, with `print(…, flush=True)`; \
             and read a line at a time, since `sys.stdin.read()` waits for the end"
        }
        "java" => {
            "flush after each line that you print, with `System.out.flush()` \
             or the `flush()` of your writer"
        }
        "javascript" => {
            "flush each line by printing it at once with `console.log`; \
             and read a line at a time, since `readFileSync(0)` waits for the end"
        }
        "rust" => {
            "flush after each line that you print, with `stdout().flush()` \
             or the `flush()` of your writer"
        }
        _ => "flush the output after each line that you print, and read a line at a time",
    }
}

fn how_to_end(language_id: &str) -> &'static str {
    match language_id {
        "c" | "cpp" => "in C and C++, write `int main` and end it with `return 0`",
        "python" => "in Python, let the program reach its end, or call `sys.exit(0)`",
        "java" => "in Java, let `main` return, or call `System.exit(0)`",
        "javascript" => "in JavaScript, let the program reach its end, or call `process.exit(0)`",
        "rust" => "in Rust, let `main` return, or call `std::process::exit(0)`",
        _ => "let the program reach its end, or exit with the code 0",
    }
}

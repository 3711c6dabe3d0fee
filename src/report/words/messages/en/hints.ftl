## Advice on a failed case.

hint-printed-nothing = the program printed nothing
hint-carriage-returns = lines end with a carriage return (CR); print \n, not \r\n
hint-no-final-newline = the last line lacks its newline
hint-only-spacing = only spacing or line breaks differ
hint-only-letter-case = only letter case differs
hint-full-width = full-width and half-width characters differ, such as ：（），and :(), ; check the input method
hint-escape-codes = the output holds terminal escape codes, for colour or to clear the screen; print plain text
hint-invisible-characters = the output holds invisible characters, which the diff draws
hint-stops-short = the output is right so far, but stops short
hint-text-before-answer = a prompt or other text is printed before the answer; print the answer alone
hint-text-after-answer = the answer is followed by more text, such as debug output
hint-text-among-answer = prompts or debug text are mixed in with the answer; print those to stderr
hint-not-utf8 = the output is not valid UTF-8 text
hint-memory-unchecked = the run that checks memory did not come to its end
hint-number-in-prompt = the answer is right but for a number in a prompt or label, and every number counts; write it as a word, or leave it out
hint-not-a-whole-word = the answer is there only as part of a longer word; end a prompt with a space or a colon
hint-out-of-order = that text is printed, but too early or too few times
hint-checker-decided = a checker decided, so answers other than the expected one may be right too
hint-no-output-file = the program must write its answer to the file { $name }, and made no such file
hint-belongs-on-stderr = the message was printed on stdout; print it on stderr
hint-output-varies = the output varies: { $results } different results in { $runs } runs, of which { $passed } passed

hint-flush-c = flush after each line that you print, with `fflush(stdout)`; and end no `scanf` format with a space or \n, which waits for more
hint-flush-cpp = flush after each line that you print, with `std::endl` or `fflush(stdout)`
hint-flush-python = flush after each line that you print, with `print(…, flush=True)`; and read a line at a time, since `sys.stdin.read()` waits for the end
hint-flush-java = flush after each line that you print, with `System.out.flush()` or the `flush()` of your writer
hint-flush-javascript = flush each line by printing it at once with `console.log`; and read a line at a time, since `readFileSync(0)` waits for the end
hint-flush-rust = flush after each line that you print, with `stdout().flush()` or the `flush()` of your writer
hint-flush-other = flush the output after each line that you print, and read a line at a time

hint-end-c = in C and C++, write `int main` and end it with `return 0`
hint-end-python = in Python, let the program reach its end, or call `sys.exit(0)`
hint-end-java = in Java, let `main` return, or call `System.exit(0)`
hint-end-javascript = in JavaScript, let the program reach its end, or call `process.exit(0)`
hint-end-rust = in Rust, let `main` return, or call `std::process::exit(0)`
hint-end-other = let the program reach its end, or exit with the code 0

## An import that fails.

module-package = the package `{ $name }` is not installed here; `{ $command }` installs it
module-standard = the standard module `{ $name }` is not part of the version of the language that is installed here
module-unknown = `{ $name }` is neither one of the program's files nor a package that is installed here
module-misspelt = an import names no module; did you mean `{ $meant }`?
module-own-file = an import seems to name a file of your own that was not handed in

//! Telling a crash from a chosen exit code, in languages whose runtimes end both with a code.

const TRACEBACK: &str = "Traceback (most recent call last):\n";

/// Whether a runtime's report of an uncaught exception is in `stderr`, and `code` is the one that
/// it then ends with. The language is not asked, so that PyPy or Kotlin is known too.
pub fn ended_by_exception(code: i32, stderr: &str) -> bool {
    match code {
        1 => is_from_python(stderr) || is_from_the_jvm(stderr) || is_from_node(stderr),
        101 => stderr.contains(" panicked at "),
        _ => false,
    }
}

fn is_from_the_jvm(stderr: &str) -> bool {
    stderr.contains("Exception in thread \"main\" ")
}

fn is_from_node(stderr: &str) -> bool {
    let last_line = stderr.trim_end().lines().next_back();
    last_line.is_some_and(|line| line.starts_with("Node.js v"))
}

/// A traceback that a function prints for itself starts in that function, and not in a module.
fn is_from_python(stderr: &str) -> bool {
    let Some((_, frames)) = stderr.rsplit_once(TRACEBACK) else {
        return false;
    };
    let outermost = frames.lines().next();
    outermost.is_some_and(|frame| frame.ends_with("in <module>"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_that_the_program_prints_itself_is_no_crash() {
        let from_top = format!("{TRACEBACK}  File \"a.py\", line 2, in <module>\nIndexError\n");
        let from_main = from_top.replace("<module>", "main");
        let thrown = "java.lang.NumberFormatException\n\tat Main.main(Main.java:3)\n";
        let uncaught = format!("Exception in thread \"main\" {thrown}");
        let table = [
            (1, from_top.as_str(), true),
            (2, &from_top, false),
            (1, &from_main, false),
            (1, &uncaught, true),
            (1, thrown, false),
            (1, "Error: x\n\nNode.js v20.1.0\n", true),
            (1, "Error: x\n    at main (a.js:1)\n", false),
            (101, "thread 'main' panicked at a.rs:1:1:\n", true),
        ];
        for (code, stderr, is_crash) in table {
            assert_eq!(ended_by_exception(code, stderr), is_crash, "{stderr}");
        }
    }
}

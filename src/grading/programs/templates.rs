//! Knows the programs that IDEs put into a new project.

use super::paths::folders;
use crate::language::Syntax;
use crate::problem::Problem;
use crate::text;
use regex::Regex;
use std::sync::LazyLock;

/// A longer file is no template, however many of its lines are comments.
const MAX_BYTES: usize = 8 * 1024;

const FIRST_FILES: &[&str] = &["main", "app", "consoleapplication", "project"];

/// Patterns for the pieces that templates are made of, in lower case and without spaces.
const PIECES: &[&str] = &[
    r"[{};]",
    r#"#include[<"][[:word:]./+]+[>"]|#pragmaonce|#define_crt_secure_no_warnings1?|usingnamespacestd"#,
    r"(int|void)?(_t|w)?main\([[:word:]*,\[\]]*\)|fnmain\(\)",
    r#"return\(?(0|exit_success)\)?|system\("pause"\)"#,
    r"(package|import)[[:word:].*]+;|(public)?class[[:word:]]+\{",
    r"(public)?(static)?voidmain\([[:word:].\[\]]*\)(throwsexception)?",
    // PyCharm
    r"defprint_hi\(name\):print\(f'hi,\{name\}'\)|if__name__=='__main__':print_hi\('pycharm'\)",
    // IntelliJ and CLion
    r#"(system\.out\.printf?\(|io\.println\(string\.format\()"helloandwelcome!"\)+;
       for\(inti=1;i<=5;i\+\+\)\{(system\.out|io)\.println\("i="\+i\)"#,
    r#"(const)?autolang="c\+\+";std::cout<<"helloandwelcometo"<<lang<<"!\\n";
       for\(inti=1;i<=5;i\+\+\)\{std::cout<<"i="<<i<<std::endl"#,
];
/// The same for pieces that print a greeting, which `HELLO` stands for.
const GREETINGS: &[&str] = &[
    r"(printf|puts|println!|print|console\.log|system\.out\.println|io\.println)\(HELLO\)",
    r"(std::)?cout<<HELLO(<<(std::)?endl)?",
    // Gradle
    r"publicstringgetgreeting\(\)\{returnHELLO|system\.out\.println\(newapp\(\)\.getgreeting\(\)\)",
];
const HELLO: &str = r#"["']!*hello,?(world|cmake|java)[!.]*(\\n)?["']"#;

static WITH_GREETINGS: LazyLock<Regex> = LazyLock::new(|| any_run_of(&[PIECES, GREETINGS]));
static WITHOUT_GREETINGS: LazyLock<Regex> = LazyLock::new(|| any_run_of(&[PIECES]));

fn any_run_of(pieces: &[&[&str]]) -> Regex {
    let mut any = pieces.concat().join("|").replace("HELLO", HELLO);
    any.retain(|c| !c.is_whitespace());
    Regex::new(&format!("^({any})*$")).expect("the patterns are valid")
}

/// What a program that only says "Hello, World!" is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Greeting {
    IsATemplate,
    /// One of the problems asks for it.
    MayBeTheWork,
}

impl Greeting {
    pub fn among(problems: &[Problem]) -> Self {
        let first_cases = problems.iter().filter_map(|it| it.cases().first());
        // A case that cannot be read is reported when it is judged.
        let mut answers = first_cases.filter_map(|case| case.answer.read().ok());
        if answers.any(|answer| says_hello(&answer)) {
            Self::MayBeTheWork
        } else {
            Self::IsATemplate
        }
    }
}

fn says_hello(answer: &[u8]) -> bool {
    let start = answer.iter().take(MAX_BYTES);
    let letters = start.filter(|byte| byte.is_ascii_alphabetic());
    let letters = String::from_iter(letters.map(|byte| char::from(byte.to_ascii_lowercase())));
    letters.starts_with("helloworld")
}

/// Comments count for nothing, so the language of the IDE does not matter. `path` is in lower case.
pub fn is_template(path: &str, text: &str, syntax: Syntax, greeting: Greeting) -> bool {
    if text.len() > MAX_BYTES {
        return false;
    }
    let masked = syntax.mask(text);
    let mut code = String::new();
    for (at, c) in text.char_indices() {
        if !c.is_whitespace() && masked.as_bytes()[at] != b' ' {
            code.push(c.to_ascii_lowercase());
        }
    }
    let is_empty_main = code.contains("main(") && !code.contains("hello");
    if is_empty_main && !is_named_by_an_ide(path) {
        return false;
    }
    match greeting {
        Greeting::IsATemplate => WITH_GREETINGS.is_match(&code),
        Greeting::MayBeTheWork => WITHOUT_GREETINGS.is_match(&code),
    }
}

/// As `main.c`, or after the project as `hw/hw.cpp` is. Any other file, the student has begun.
fn is_named_by_an_ide(path: &str) -> bool {
    let stem = text::split_extension(text::base_name(path)).0;
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    FIRST_FILES.contains(&name) || folders(path).any(|folder| folder == stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ides_first_program_is_a_template() {
        for text in [
            "// 待办\n",
            "#include \"stdafx.h\"\nint _tmain(int argc, _TCHAR* argv[]) { return 0; }",
            "#include <iostream>\nint main() { std::cout << \"Hello World!\\n\"; }",
            "#include <stdio.h>\nint main(void) { puts(\"!!!Hello World!!!\"); return EXIT_SUCCESS; }",
            "using namespace std; int main() { cout << \"Hello world!\" << endl; return 0; }",
            r#"int main() { auto lang = "C++"; std::cout << "Hello and welcome to " << lang << "!\n";
               for (int i = 1; i <= 5; i++) { std::cout << "i = " << i << std::endl; } return 0; }"#,
            r#"package org.example; public class Main { public static void main(String[] args) {
               System.out.printf("Hello and welcome!");
               for (int i = 1; i <= 5; i++) { System.out.println("i = " + i); } } }"#,
            r#"public class App { public String getGreeting() { return "Hello World!"; }
               public static void main(String[] a) { System.out.println(new App().getGreeting()); } }"#,
        ] {
            assert!(
                is_template("main.c", text, Syntax::C, Greeting::IsATemplate),
                "{text}"
            );
        }
    }

    #[test]
    fn any_work_of_the_students_makes_it_none() {
        for text in [
            "int main() { puts(\"*****\"); }",
            "int main() { int a; puts(\"Hello, World!\"); }",
            "int main(int c, char **v) { printf(\"Hello, %s\", v[1]); }",
            "int main() { return 1; }",
        ] {
            assert!(
                !is_template("main.c", text, Syntax::C, Greeting::IsATemplate),
                "{text}"
            );
        }
    }
}

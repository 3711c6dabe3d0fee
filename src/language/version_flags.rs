//! Flags with which other versions of gcc, and clang, take a program as gcc 12 does.
//!
//! They are chosen by what the compiler says its version is, since each refuses some of the
//! others' flags.

use super::definition::Language;
use crate::text;
use Family::{Clang, Gcc};
use Standard::{C, Cpp};
use regex::Regex;

/// Which of the two languages a command compiles.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standard {
    C,
    Cpp,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Family {
    Gcc,
    Clang,
}

const COMPILER_NAMES: [&str; 6] = ["gcc", "cc", "clang", "g++", "c++", "clang++"];

/// A flag, after the compiler that gets it and the first version that does.
const FLAGS: &[(Standard, Family, u32, &str)] = &[
    // Errors since gcc 14, and in some distributions before.
    (C, Gcc, 5, "-Wno-error=implicit-function-declaration"),
    (C, Gcc, 5, "-Wno-error=implicit-int"),
    (C, Gcc, 5, "-Wno-error=int-conversion"),
    (C, Gcc, 5, "-Wno-error=incompatible-pointer-types"),
    // The same and the rest, such as `return;`, in a way that leaves `-Werror` its say.
    (C, Gcc, 14, "-fpermissive"),
    // In C23, `bool` is a keyword and `f()` takes no arguments.
    (C, Gcc, 15, "-std=gnu17"),
    (Cpp, Gcc, 16, "-std=gnu++17"),
    // `= {0}` clears a whole union.
    (C, Gcc, 15, "-fzero-init-padding-bits=unions"),
    (Cpp, Gcc, 15, "-fzero-init-padding-bits=unions"),
    // A mistake in a template that is never used.
    (Cpp, Gcc, 15, "-Wno-error=template-body"),
    // Checks that come with a command that has no `-O`.
    (Cpp, Gcc, 15, "-D_GLIBCXX_NO_ASSERTIONS"),
    // Messages keep the form that dialects are recognised by.
    (Cpp, Gcc, 16, "-fno-diagnostics-show-nesting"),
    // With this, any clang takes any `-W` flag.
    (C, Clang, 6, "-Wno-unknown-warning-option"),
    (C, Clang, 6, "-std=gnu17"),
    (C, Clang, 6, "-Wno-error=implicit-function-declaration"),
    (C, Clang, 6, "-Wno-error=implicit-int"),
    (C, Clang, 6, "-Wno-error=int-conversion"),
    (C, Clang, 6, "-Wno-error=incompatible-pointer-types"),
    (
        C,
        Clang,
        6,
        "-Wno-error=incompatible-function-pointer-types",
    ),
    (C, Clang, 6, "-Wno-error=return-type"),
    (C, Clang, 6, "-Wno-error=return-mismatch"),
    (C, Clang, 6, "-Wno-error=parentheses"),
    // A global variable of that name.
    (C, Clang, 6, "-fno-builtin-index"),
    (Cpp, Clang, 6, "-Wno-unknown-warning-option"),
    (Cpp, Clang, 6, "-std=gnu++17"),
    (Cpp, Clang, 6, "-Wno-error=c++11-narrowing"),
    (Cpp, Clang, 6, "-Wno-error=register"),
    (Cpp, Clang, 6, "-Wno-error=reserved-user-defined-literal"),
    (Cpp, Clang, 6, "-Wno-error=non-pod-varargs"),
    (Cpp, Clang, 6, "-Wno-error=parentheses"),
    // An endless loop stays one, and is not removed.
    (C, Clang, 13, "-fno-finite-loops"),
    (Cpp, Clang, 13, "-fno-finite-loops"),
];

/// Whether a `compile` that starts with this program has a [`Standard`], and so gets these flags.
pub fn is_asked_its_version(program: &str) -> bool {
    compiler_named_in(program).is_some()
}

fn compiler_named_in(program: &str) -> Option<&str> {
    let mut parts = text::base_name(program).split('-');
    parts.find(|part| COMPILER_NAMES.contains(part))
}

impl Standard {
    /// None unless the command starts with a name such as `gcc`, `g++-14` or `/opt/bin/clang`.
    pub fn of(language: &Language) -> Option<Self> {
        let compiler = compiler_named_in(language.compile.first()?)?;
        let asks_for_cpp = language
            .compile
            .iter()
            .any(|word| word == "c++" || word == "-xc++");
        let has = |extension: &str| language.extensions.iter().any(|it| it == extension);
        if compiler.ends_with("++") || asks_for_cpp || has("cpp") {
            Some(Cpp)
        } else {
            has("c").then_some(C)
        }
    }
}

/// For the compiler that printed `version`. They go before the other words of `command`.
pub fn flags(standard: Standard, version: &str, command: &[String]) -> Vec<String> {
    let Some((family, major)) = identify(version) else {
        return Vec::new();
    };
    let mut flags = Vec::new();
    for &(for_standard, for_family, since, flag) in FLAGS {
        let applies = (for_standard, for_family) == (standard, family) && major >= since;
        if applies && !command.iter().any(|word| outranks(word, flag)) {
            flags.push(flag.to_owned());
        }
    }
    flags
}

/// Whether a word of the teacher's command asks for what `flag` would undo, wherever it stood.
fn outranks(word: &str, flag: &str) -> bool {
    match word {
        "-Werror" => flag.starts_with("-Wno-error="),
        "-pedantic-errors" => flag.starts_with("-Wno-error=") || flag == "-fpermissive",
        // It may name a group, such as `implicit`.
        _ => {
            let strict = word.strip_prefix("-Werror=");
            let lenient = flag.strip_prefix("-Wno-error=");
            strict
                .zip(lenient)
                .is_some_and(|(group, name)| name.starts_with(group))
        }
    }
}

/// With the major version.
fn identify(version: &str) -> Option<(Family, u32)> {
    let first_line = version.lines().next()?;
    for (family, pattern) in [(Clang, r"clang version ([0-9]+)"), (Gcc, r"\) ([0-9]+)\.")] {
        if let Some(found) = Regex::new(pattern).ok()?.captures(first_line) {
            return Some((family, found[1].parse().ok()?));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<String> {
        line.split(' ').map(String::from).collect()
    }

    #[test]
    fn a_compiler_is_known_by_the_first_line_of_its_version() {
        for (line, expected) in [
            ("gcc (Debian 12.2.0-14+deb12u1) 12.2.0", Some((Gcc, 12))),
            (
                "cc (GCC) 14.2.1 20240910 (Red Hat 14.2.1-3)",
                Some((Gcc, 14)),
            ),
            ("g++ (conda-forge gcc 16.2.0-7) 16.2.0", Some((Gcc, 16))),
            ("Ubuntu clang version 18.1.3 (1ubuntu1)", Some((Clang, 18))),
            ("tcc version 0.9.27 (x86_64 Linux)", None),
        ] {
            assert_eq!(identify(line), expected, "{line}");
        }
    }

    #[test]
    fn the_command_and_then_the_extension_tell_c_from_cpp() {
        for (command, extension, expected) in [
            ("/opt/bin/x86_64-linux-gnu-gcc-14", "c", Some(C)),
            ("g++", "c", Some(Cpp)),
            ("gcc -x c++", "c", Some(Cpp)),
            ("clang -lstdc++", "cpp", Some(Cpp)),
            ("gcc", "s", None),
            ("make", "c", None),
        ] {
            let language = Language {
                compile: words(command),
                extensions: words(extension),
                ..Language::default()
            };
            assert_eq!(Standard::of(&language), expected, "{command}");
        }
    }

    #[test]
    fn a_strict_command_stays_strict() {
        let gcc_14 = "gcc (GCC) 14.1.0";
        assert_eq!(flags(C, gcc_14, &words("gcc -Werror")), ["-fpermissive"]);
        assert_eq!(flags(C, gcc_14, &words("gcc -pedantic-errors")), [""; 0]);
        let some = flags(C, gcc_14, &words("gcc -Werror=implicit")).join(" ");
        assert!(some.contains("int-conversion") && !some.contains("implicit"));
    }
}

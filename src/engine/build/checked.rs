//! A second build of a program, with AddressSanitizer and a count of its allocations.

use super::builder::Builder;
use super::program::{Build, Checked, Program};
use crate::error::{Result, bail, error};
use crate::files::{self, Links};
use crate::harness::Joined;
use crate::language::{Grammar, Language, SUPPORT_PREFIX, Source, Staged, StagedFile};
use crate::model::MIB;
use crate::report::words::InWords;
use std::sync::Arc;

/// Unoptimised, so that no allocation or access is dropped as useless. A bare `inline` of C links
/// only with the second.
const LEVELS: [&str; 2] = ["-O0", "-O2"];
const FLAGS: [&str; 9] = [
    "-fsanitize=address",
    "-g",
    "-w",
    "-fno-omit-frame-pointer",
    "-fno-builtin-malloc",
    "-fno-builtin-calloc",
    "-D_GLIBCXX_SANITIZE_VECTOR",
    "-Wl,--wrap=exit,--wrap=getline,--wrap=fopen,--wrap=fclose",
    "-include",
];
/// Is in every program that has the checks.
const SIGN: &[u8] = b"judge: memory checked";
/// Loses one block, on its second line.
const LEAKING: &str = "#include <stdlib.h>\nint main(void) { return !malloc(1); }\n";

fn has_memory_checks(language: &Language) -> bool {
    matches!(language.grammar(), Some(Grammar::C | Grammar::Cpp))
}

impl Builder {
    /// To each of its builds for tests, and to the program itself if that `is_run`.
    pub(super) fn add_checks(&self, program: &mut Program, is_run: bool) -> Result<()> {
        if !has_memory_checks(program.language()) {
            return Ok(());
        }
        if is_run {
            program.checked = self.checked(program)?;
        }
        for build in program.tests.values_mut() {
            if let Build::Ready(with_tests) = build {
                with_tests.checked = self.checked(with_tests)?;
            }
        }
        Ok(())
    }

    fn checked(&self, program: &Program) -> Result<Checked> {
        for level in LEVELS {
            let joined = Joined {
                staged: with_checks(&program.plan.staged, level),
                data: program.data.clone(),
            };
            if let (_, Build::Ready(checked)) = self.build_joined(joined)? {
                check_make_took_the_flags(&checked)?;
                return Ok(Checked::Built(checked));
            }
            self.leaking_program(program.language())?;
        }
        Ok(Checked::Impossible)
    }

    /// A trivial program with the checks, which they must find fault with.
    pub(in crate::engine) fn leaking_program(&self, language: &Language) -> Result<Box<Program>> {
        let extension = language.extensions.first().map_or("c", String::as_str);
        let source = Source::single(&format!("leak.{extension}"), LEAKING);
        let staged = Staged::new(&source, &self.languages);
        let mut staged = staged.map_err(|cause| error!("{}", cause.in_words()))?;
        staged.language = Arc::new(language.clone());
        let joined = Joined {
            staged: with_checks(&staged, LEVELS[0]),
            data: Vec::new(),
        };
        match self.build_joined(joined)?.1 {
            Build::Ready(program) => Ok(program),
            Build::Failed(error, _) => bail!(
                "`memory_check` needs AddressSanitizer for {}; install it (Debian and Ubuntu: it \
                 comes with gcc, and for clang is libclang-rt-dev)\n{}",
                language.name,
                error.output.in_words()
            ),
        }
    }
}

/// `level` is a flag of optimisation.
pub fn with_checks(staged: &Staged, level: &str) -> Staged {
    let mut checked = staged.clone();
    checked.language = Arc::new(staged.language.without_shortcuts());
    let name = format!("{SUPPORT_PREFIX}/checks.h");
    let header = StagedFile::support(&name, include_str!("checks.h").into(), &staged.language);
    checked.files.push(header);
    checked.flags.push(level.into());
    checked.flags.extend(FLAGS.map(String::from));
    checked.flags.push(name);
    checked
}

fn check_make_took_the_flags(checked: &Program) -> Result<()> {
    if !checked.language().is_built_by_make {
        return Ok(());
    }
    for file in files::walk(&checked.folder, Links::List, |it| it == SUPPORT_PREFIX)? {
        let bytes = files::read(&file.path, 1024 * MIB).unwrap_or_default();
        if memchr::memmem::find(&bytes, SIGN).is_some() {
            return Ok(());
        }
    }
    bail!("`memory_check` cannot reach the compiler; in the Makefile, call it as $(CC) or $(CXX)")
}

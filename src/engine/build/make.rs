//! Building by the teacher's Makefile.

use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::harness::{is_makefile, value_in};
use crate::language::Staged;
use crate::text;
use elf::ElfStream;
use elf::abi::{ET_EXEC, PT_INTERP};
use elf::endian::AnyEndian;
use std::fs::File;
use std::path::Path;

/// The `run` of a language that compiles to an executable starts this.
const PROGRAM: &str = "program";

/// None for a build that has no Makefile, as the language's own trivial program has not.
pub fn command(staged: &Staged) -> Option<Vec<String>> {
    let language = &staged.language;
    let mut files = staged.files.iter();
    let makefile = files.find(|it| language.is_built_by_make && is_makefile(&it.name))?;
    let mut words = vec!["make".into(), "--silent".into()];
    if staged.flags.is_empty() {
        return Some(words);
    }
    // A Makefile may say `CC = g++`, or keep flags there. None of these words is a student's.
    let own_variable = if language.id == "cpp" { "CXX" } else { "CC" };
    for (variable, usual) in [("CC", "cc"), ("CXX", "g++")] {
        let own = language
            .compile
            .first()
            .filter(|_| variable == own_variable);
        let compiler = value_in(&makefile.text, variable).or(own.map(String::as_str));
        let (compiler, flags) = (compiler.unwrap_or(usual), staged.flags.join(" "));
        words.push(format!("{variable}={compiler} {flags}"));
    }
    Some(words)
}

/// Gives the one executable that make has left in `folder` the name under which it is run.
pub fn name_the_program(staged: &Staged, folder: &Path) -> Result<()> {
    let runs_program = staged.language.run.first() == Some(&format!("{{dir}}/{PROGRAM}"));
    if command(staged).is_none() || !runs_program || folder.join(PROGRAM).is_file() {
        return Ok(());
    }
    let mut made = files::walk(folder, Links::List, |name| name.starts_with('.'))?;
    made.retain(|file| file.is_file && is_executable(&file.path));
    let [only] = &made[..] else {
        bail!(
            "the Makefile must make one program, and made {}; put its target first, or name it \
             with `run = [\"./NAME\"]` under [languages.{}] in problem.toml",
            match made.len() {
                0 => "none".into(),
                _ => text::list(made.iter().map(|it| it.name()), 5),
            },
            staged.language.id
        );
    };
    std::fs::rename(&only.path, folder.join(PROGRAM)).at("rename", &only.path)
}

/// By its content, since no mode can be set in the sandbox.
fn is_executable(path: &Path) -> bool {
    let image = File::open(path).map(ElfStream::<AnyEndian, _>::open_stream);
    let Ok(Ok(image)) = image else {
        return false;
    };
    image.ehdr.e_type == ET_EXEC || image.segments().iter().any(|it| it.p_type == PT_INTERP)
}

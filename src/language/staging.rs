//! Turns the files that were handed in into clean text under names that compilers accept.

use super::definition::{Language, SourceLayout};
use super::java::Outline;
use super::languages::Languages;
use super::names::{is_auxiliary, without_txt};
use super::source::{Source, SourceFile};
use super::syntax::Syntax;
use crate::model::{Note, Unclear};
use crate::text;
use serde::Serialize;
use std::sync::Arc;

#[derive(Debug, Clone, Serialize)]
pub struct StagedFile {
    pub name: String,
    /// The student's name for it, which only messages use.
    #[serde(skip)]
    pub original: String,
    pub text: String,
    /// False for a header, and for a source that another one includes.
    pub is_unit: bool,
}

/// A program as its compiler gets it. Its serialized form is hashed into the key of its build, so
/// only what no compiler sees may be skipped.
#[derive(Debug, Clone, Serialize)]
pub struct Staged {
    pub language: Arc<Language>,
    pub files: Vec<StagedFile>,
    pub entry: String,
    /// Java's class with `main`; empty if there is none.
    pub class: String,
    #[serde(skip)]
    pub notes: Vec<Note>,
}

impl Staged {
    /// The error says why the files are not one program, and what to do.
    pub fn new(source: &Source, languages: &Languages) -> Result<Self, Unclear> {
        let language = only_language(source, languages)?;
        let mut staged = Self {
            language,
            files: Vec::new(),
            entry: String::new(),
            class: String::new(),
            notes: Vec::new(),
        };
        for file in &source.files {
            staged.add(file);
        }
        staged.files.sort_by(|a, b| a.name.cmp(&b.name));
        match staged.language.layout {
            SourceLayout::Java => staged.arrange_java()?,
            _ if staged.files.len() == 1 => {
                // A plain name cannot be taken for a flag, nor hide a library as `random.py` would.
                staged.entry = format!("main.{}", text::split_extension(&staged.files[0].name).1);
                staged.files[0].name = staged.entry.clone();
            }
            SourceLayout::All => staged.arrange_linked()?,
            SourceLayout::Entry => staged.arrange_imported()?,
        }
        for (index, file) in staged.files.iter().enumerate() {
            if let Some(twin) = staged.files[..index]
                .iter()
                .find(|other| other.name == file.name)
            {
                return Err(rivals([&twin.original, &file.original]));
            }
        }
        Ok(staged)
    }

    pub fn units(&self) -> impl Iterator<Item = &StagedFile> {
        self.files.iter().filter(|file| file.is_unit)
    }

    /// A compiler's or runtime's message, with the student's own file names put back.
    pub fn with_original_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for file in &self.files {
            message = message.replace(&format!("./{}", file.name), &file.name);
            let (mut renamed, mut done) = (String::new(), 0);
            for (at, name) in message.match_indices(&file.name) {
                let joined = |c: char| c.is_ascii_alphanumeric() || "_/".contains(c);
                if !message[..at].ends_with(joined)
                    && !message[at + name.len()..].starts_with(joined)
                {
                    renamed.extend([&message[done..at], &file.original]);
                    done = at + name.len();
                }
            }
            message = renamed + &message[done..];
        }
        message
    }

    fn add(&mut self, file: &SourceFile) {
        let plain = without_txt(&file.name);
        let (stem, extension) = text::split_extension(plain);
        let is_unit = self.language.extensions.contains(&extension);
        if !is_unit && !self.language.companions.contains(&extension) {
            return;
        }
        let declaration =
            coding_declaration(&file.bytes).filter(|_| self.language.syntax == Syntax::Python);
        let declared = declaration
            .as_ref()
            .and_then(|label| text::encoding_named(label).ok());
        let decoded = text::decode(
            &file.bytes,
            declared.filter(|encoding| *encoding != encoding_rs::UTF_8),
        );
        if decoded.encoding != "UTF-8" {
            self.notes.push(Note::Converted {
                file: file.name.clone(),
                encoding: decoded.encoding.into(),
                is_guess: !decoded.sure,
            });
        }
        let mut text = text::clean_lines(&decoded.text).into_owned();
        if let Some(label) = declaration
            && let Some(at) = text.find("coding")
        {
            text = text[..at].to_owned() + &text[at..].replacen(&label, "utf-8", 1);
        }
        // gcc would take MAIN.C for C++.
        let name = if is_unit {
            format!("{stem}.{extension}")
        } else {
            plain.to_owned()
        };
        self.files.push(StagedFile {
            name,
            original: file.name.clone(),
            text,
            is_unit,
        });
    }

    fn arrange_linked(&mut self) -> Result<(), Unclear> {
        let included: Vec<String> = self
            .files
            .iter()
            .flat_map(|file| self.language.imports(&file.text))
            .map(String::from)
            .collect();
        for file in &mut self.files {
            let base = text::base_name(&file.name).to_owned();
            // Windows finds Util.h under any spelling.
            if let Some(spelling) = included
                .iter()
                .find(|name| name.eq_ignore_ascii_case(&base))
            {
                file.is_unit = false;
                if !included.contains(&base) {
                    file.name
                        .replace_range(file.name.len() - base.len().., spelling);
                }
            }
        }
        let mains: Vec<_> = self
            .units()
            .filter(|file| self.language.defines_main(&file.text))
            .collect();
        if mains.len() > 1 {
            return Err(rivals(mains.iter().map(|file| &file.original)));
        }
        self.entry = mains
            .first()
            .copied()
            .or(self.files.first())
            .map(|file| file.name.clone())
            .unwrap_or_default();
        Ok(())
    }

    /// The entry is the one file that no other brings in.
    fn arrange_imported(&mut self) -> Result<(), Unclear> {
        let programs = || self.units().filter(|file| !is_auxiliary(&file.name));
        let imports: Vec<_> = programs()
            .map(|file| (&file.name, self.language.imports(&file.text)))
            .collect();
        let name = |file: &StagedFile| self.language.name_for_import(&file.name).to_owned();
        let is_root = |file: &&StagedFile| {
            !imports
                .iter()
                .any(|(by, names)| **by != file.name && names.contains(&name(file).as_str()))
        };
        let mut roots: Vec<_> = programs().filter(is_root).collect();
        if roots.is_empty() {
            roots = self
                .units()
                .filter(|file| name(file).eq_ignore_ascii_case("main"))
                .collect();
        }
        self.entry = match roots[..] {
            [entry] => entry.name.clone(),
            [] => return Err(rivals(self.units().map(|file| &file.original))),
            _ => return Err(rivals(roots.iter().map(|file| &file.original))),
        };
        Ok(())
    }

    fn arrange_java(&mut self) -> Result<(), Unclear> {
        let mut mains = Vec::new();
        for (index, file) in self.files.iter_mut().enumerate() {
            let outline = Outline::of(&file.text);
            file.name = outline
                .file_name()
                .unwrap_or_else(|| format!("source-{index}.java"));
            // Within one file, the public class is the one that its author runs.
            let public = outline
                .file_name()
                .map(|name| name.trim_end_matches(".java").replace('/', "."));
            let chosen = outline
                .main_classes
                .iter()
                .find(|class| Some(*class) == public.as_ref())
                .cloned();
            mains.extend(
                chosen
                    .map_or(outline.main_classes, |class| vec![class])
                    .into_iter()
                    .map(|class| (class, file.name.clone())),
            );
        }
        if mains.len() > 1 {
            let classes = mains.into_iter().map(|(class, _)| class).collect();
            return Err(Unclear::RivalClasses { classes });
        }
        (self.class, self.entry) = mains.pop().unwrap_or_default();
        Ok(())
    }
}

fn only_language(source: &Source, languages: &Languages) -> Result<Arc<Language>, Unclear> {
    let mut known: Vec<_> = source
        .files
        .iter()
        .filter_map(|file| Some((languages.of(&file.name)?, &file.name)))
        .collect();
    known.sort_by_key(|(language, _)| &language.id);
    known.dedup_by_key(|(language, _)| &language.id);
    match known[..] {
        [(language, _)] => Ok(Arc::clone(language)),
        [] => Err(Unclear::NoSourceFile {
            known_extensions: languages.extensions(),
        }),
        _ => Err(rivals(known.iter().map(|(_, name)| *name))),
    }
}

fn rivals<'a>(names: impl IntoIterator<Item = &'a String>) -> Unclear {
    Unclear::RivalFiles {
        files: names.into_iter().cloned().collect(),
    }
}

/// The encoding that a comment in the first two lines declares, as Python reads it.
fn coding_declaration(bytes: &[u8]) -> Option<String> {
    bytes.split(|byte| *byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(line);
        let (_, rest) = line
            .trim_start_matches(['\u{feff}', ' '])
            .strip_prefix('#')?
            .split_once("coding")?;
        let label = rest.strip_prefix([':', '='])?.trim_start().chars();
        Some(
            label
                .take_while(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c))
                .collect::<String>(),
        )
        .filter(|label| !label.is_empty())
    })
}

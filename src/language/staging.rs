//! Turns the files that were handed in into clean text under names that compilers accept.

use super::java::Outline;
use super::source::without_txt;
use super::{Language, Languages, Layout, Source, SourceFile, Syntax, syntax};
use crate::text;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct StagedFile {
    pub name: String,
    pub original: String,
    pub text: String,
    /// False for a header, and for a source that another one includes.
    pub is_unit: bool,
}

#[derive(Debug, Clone)]
pub struct Staged {
    pub language: Arc<Language>,
    pub files: Vec<StagedFile>,
    pub entry: String,
    /// Java's class with `main`; empty if there is none.
    pub class: String,
    pub notes: Vec<String>,
}

/// Why some files are not one program. Each holds the names that were handed in.
#[derive(Debug)]
pub enum NotOneProgram {
    NoSource(String),
    /// A file of each language.
    Languages(Vec<String>),
    Rivals(Vec<String>),
    /// Classes of one Java file.
    MainClasses(Vec<String>),
}

impl std::fmt::Display for NotOneProgram {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NoSource(known) => write!(
                f,
                "no source file in a known language ({known}); rename the file, or add its language to runner.toml"
            ),
            Self::Languages(names) | Self::Rivals(names) => {
                write!(f, "there is more than one program ({}); name the file that counts", text::list(names, 5))
            }
            Self::MainClasses(names) => {
                write!(f, "several classes have a main method ({}); keep the one that counts", text::list(names, 5))
            }
        }
    }
}

impl Staged {
    pub fn entry_file(&self) -> Option<&StagedFile> {
        self.files.iter().find(|file| file.name == self.entry)
    }

    pub fn new(source: &Source, languages: &Languages) -> Result<Self, NotOneProgram> {
        let language = only_language(source, languages)?;
        let mut staged =
            Self { language, files: Vec::new(), entry: String::new(), class: String::new(), notes: Vec::new() };
        for file in &source.files {
            staged.add(file);
        }
        staged.files.sort_by(|a, b| a.name.cmp(&b.name));
        match staged.language.layout {
            Layout::Java => staged.arrange_java()?,
            _ if staged.files.len() == 1 => {
                // A plain name cannot be taken for a flag, nor hide a library as `random.py` would.
                staged.entry = format!("main.{}", text::split_extension(&staged.files[0].name).1);
                staged.files[0].name = staged.entry.clone();
            }
            Layout::All => staged.arrange_linked()?,
            Layout::Entry => staged.arrange_imported()?,
        }
        for (index, file) in staged.files.iter().enumerate() {
            if let Some(twin) = staged.files[..index].iter().find(|other| other.name == file.name) {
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
                if !message[..at].ends_with(joined) && !message[at + name.len()..].starts_with(joined) {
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
        let declaration = coding_declaration(&file.bytes).filter(|_| self.language.syntax == Syntax::Python);
        let declared = declaration.as_ref().and_then(|label| text::encoding_named(label).ok());
        let decoded = text::decode(&file.bytes, declared.filter(|encoding| *encoding != encoding_rs::UTF_8));
        if decoded.encoding != "UTF-8" {
            let guess = if decoded.sure { "" } else { " (a guess)" };
            self.notes.push(format!("{} was read as {}{guess} and converted to UTF-8", file.name, decoded.encoding));
        }
        let mut text = text::clean_lines(&decoded.text).into_owned();
        if let Some(label) = declaration
            && let Some(at) = text.find("coding")
        {
            text = text[..at].to_owned() + &text[at..].replacen(&label, "utf-8", 1);
        }
        // gcc would take MAIN.C for C++.
        let name = if is_unit { format!("{stem}.{extension}") } else { plain.to_owned() };
        self.files.push(StagedFile { name, original: file.name.clone(), text, is_unit });
    }

    fn arrange_linked(&mut self) -> Result<(), NotOneProgram> {
        let included: Vec<String> = (self.files.iter().flat_map(|file| file.text.lines()))
            .filter(|line| line.trim_start().starts_with('#') && line.contains("include"))
            .filter_map(|line| Some(text::base_name(line.split('"').nth(1)?).to_owned()))
            .collect();
        for file in &mut self.files {
            let base = text::base_name(&file.name).to_owned();
            // Windows finds Util.h under any spelling.
            if let Some(spelling) = included.iter().find(|name| name.eq_ignore_ascii_case(&base)) {
                file.is_unit = false;
                if !included.contains(&base) {
                    file.name.replace_range(file.name.len() - base.len().., spelling);
                }
            }
        }
        let mains: Vec<_> = self.units().filter(|file| self.defines_main(file)).collect();
        if mains.len() > 1 {
            return Err(rivals(mains.iter().map(|file| &file.original)));
        }
        self.entry = mains.first().copied().or(self.files.first()).map(|file| file.name.clone()).unwrap_or_default();
        Ok(())
    }

    fn defines_main(&self, file: &StagedFile) -> bool {
        let masked = self.language.syntax.mask(&file.text);
        let tokens: Vec<_> = syntax::tokens(&masked).map(|(_, token)| token).collect();
        tokens.windows(2).any(|pair| pair == ["main", "("])
    }

    /// The entry is the one file that no other brings in.
    fn arrange_imported(&mut self) -> Result<(), NotOneProgram> {
        let imports: Vec<(&str, &str)> =
            (self.files.iter().flat_map(|file| file.text.lines().map(move |line| (file, line))))
                .filter(|(_, line)| is_import(line.trim_start()))
                .flat_map(|(file, line)| {
                    line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
                        .map(|word| (file.name.as_str(), word))
                })
                .collect();
        let stem = |file: &StagedFile| text::split_extension(text::base_name(&file.name)).0.to_owned();
        let is_root = |file: &&StagedFile| {
            let stem = stem(file);
            !["__init__", "mod"].contains(&stem.as_str())
                && !imports.iter().any(|(by, word)| *by != file.name && *word == stem)
        };
        let mut roots: Vec<_> = self.units().filter(is_root).collect();
        if roots.is_empty() {
            roots = self.units().filter(|file| stem(file).eq_ignore_ascii_case("main")).collect();
        }
        self.entry = match roots[..] {
            [entry] => entry.name.clone(),
            [] => return Err(rivals(self.units().map(|file| &file.original))),
            _ => return Err(rivals(roots.iter().map(|file| &file.original))),
        };
        Ok(())
    }

    fn arrange_java(&mut self) -> Result<(), NotOneProgram> {
        let mut mains = Vec::new();
        for (index, file) in self.files.iter_mut().enumerate() {
            let outline = Outline::of(&file.text);
            file.name = outline.file_name().unwrap_or_else(|| format!("source-{index}.java"));
            // Within one file, the public class is the one that its author runs.
            let public = outline.file_name().map(|name| name.trim_end_matches(".java").replace('/', "."));
            let chosen = outline.main_classes.iter().find(|class| Some(*class) == public.as_ref()).cloned();
            mains.extend(
                chosen
                    .map_or(outline.main_classes, |class| vec![class])
                    .into_iter()
                    .map(|class| (class, file.name.clone(), file.original.clone())),
            );
        }
        if mains.len() > 1 {
            let classes = mains.iter().map(|(class, ..)| class.clone()).collect();
            mains.dedup_by(|a, b| a.2 == b.2);
            return Err(if mains.len() > 1 {
                rivals(mains.iter().map(|(.., original)| original))
            } else {
                NotOneProgram::MainClasses(classes)
            });
        }
        (self.class, self.entry, _) = mains.pop().unwrap_or_default();
        Ok(())
    }
}

fn is_import(line: &str) -> bool {
    ["import ", "from ", "} from ", "export ", "mod ", "pub mod ", "pub(crate) mod "]
        .iter()
        .any(|start| line.starts_with(start))
        || line.contains("require(")
}

fn only_language(source: &Source, languages: &Languages) -> Result<Arc<Language>, NotOneProgram> {
    let mut known: Vec<_> =
        source.files.iter().filter_map(|file| Some((languages.of(&file.name)?, &file.name))).collect();
    known.sort_by_key(|(language, _)| &language.id);
    known.dedup_by_key(|(language, _)| &language.id);
    match known[..] {
        [(language, _)] => Ok(Arc::clone(language)),
        [] => Err(NotOneProgram::NoSource(languages.extensions())),
        _ => Err(NotOneProgram::Languages(known.iter().map(|(_, name)| name.to_string()).collect())),
    }
}

fn rivals<'a>(names: impl IntoIterator<Item = &'a String>) -> NotOneProgram {
    NotOneProgram::Rivals(names.into_iter().cloned().collect())
}

/// The encoding that a comment in the first two lines declares, as Python reads it.
fn coding_declaration(bytes: &[u8]) -> Option<String> {
    bytes.split(|byte| *byte == b'\n').take(2).find_map(|line| {
        let line = String::from_utf8_lossy(line);
        let (_, rest) = line.trim_start_matches(['\u{feff}', ' ']).strip_prefix('#')?.split_once("coding")?;
        let label = rest.strip_prefix([':', '='])?.trim_start().chars();
        Some(label.take_while(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c)).collect::<String>())
            .filter(|label| !label.is_empty())
    })
}

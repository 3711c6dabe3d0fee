//! Turns the files that were handed in into clean text under names that compilers accept.

use super::decoding::{self, CleanText};
use super::definition::{Language, SourceLayout};
use super::include_graph::{IncludeGraph, Node};
use super::java::{MainClass, MainForm, Outline};
use super::languages::Languages;
use super::names::{self, is_auxiliary, without_txt};
use super::placeholders::fill;
use super::source::{Source, SourceFile};
use super::symbols::Symbols;
use super::syntax::Syntax;
use crate::model::{Note, Unclear};
use crate::text;
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Begins the name of every file, package and function that the judge adds to a program.
pub const SUPPORT_PREFIX: &str = "_judge_";

/// One file in the folder where the compiler runs.
#[derive(Debug, Clone, Serialize)]
pub struct StagedFile {
    /// Its path in that folder.
    pub name: String,
    /// The student's name for it, which no compiler sees.
    #[serde(skip)]
    pub original: String,
    pub text: String,
    /// False for a header, and for a source that another one includes.
    pub is_unit: bool,
}

impl StagedFile {
    /// A file of the judge's own.
    pub fn support(name: &str, text: String, language: &Language) -> Self {
        Self {
            name: name.into(),
            original: name.into(),
            text,
            is_unit: language.extensions.contains(&names::extension(name)),
        }
    }

    pub fn is_support(&self) -> bool {
        self.name.split('/').any(|part| part == SUPPORT_PREFIX)
    }
}

/// A program as its compiler gets it. Its serialized form is hashed into the key of its build, so
/// only what no compiler sees may be skipped.
#[derive(Debug, Clone, Serialize)]
pub struct Staged {
    pub language: Arc<Language>,
    pub files: Vec<StagedFile>,
    /// The name of the file where the program starts.
    pub entry: String,
    /// Java's class with `main`; empty if there is none.
    pub class: String,
    /// For the compiler, after those of the language.
    pub flags: Vec<String>,
    /// What was done to the files that their author should know of.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// A file of code, before it is known whether it belongs to the program.
struct UnplacedFile<'a> {
    original: &'a str,
    /// None for a header.
    language: Option<&'a Arc<Language>>,
    syntax: Syntax,
    clean: CleanText,
}

impl<'a> UnplacedFile<'a> {
    fn new(file: &'a SourceFile, languages: &'a Languages) -> Self {
        let language = languages.of(&file.name);
        let syntax = language.map_or(Syntax::C, |language| language.syntax);
        Self {
            original: &file.name,
            language,
            syntax,
            clean: decoding::clean_text(file, syntax),
        }
    }

    fn node(&self) -> Node<'_> {
        Node {
            name: self.original,
            text: &self.clean.text,
            syntax: self.syntax,
        }
    }

    fn serves_another_language(&self, all: &[Self], includes: &IncludeGraph) -> bool {
        let units = all.iter().filter(|it| !includes.is_included(it.original));
        let mut languages = units.filter_map(|it| it.language);
        self.language.is_some_and(|own| {
            languages.any(|it| it.can_link(own)) && !own.defines_main(&self.clean.text)
        })
    }

    fn staged_name(&self) -> String {
        let name = without_txt(self.original);
        if self.language.is_none() {
            return name.into();
        }
        // gcc would take MAIN.C for C++.
        let (stem, lower_case_extension) = text::split_extension(name);
        format!("{stem}.{lower_case_extension}")
    }
}

impl Staged {
    /// Whether any of its files holds `text`.
    pub fn holds(&self, text: &str) -> bool {
        self.files.iter().any(|file| file.text.contains(text))
    }

    pub fn empty(language: Arc<Language>) -> Self {
        Self {
            language,
            files: Vec::new(),
            entry: String::new(),
            class: String::new(),
            flags: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The error says why the files are not one program, and what to do.
    pub fn new(source: &Source, languages: &Languages) -> Result<Self, Unclear> {
        let (mut staged, includes) = Self::gather(source, languages, None)?;
        staged.choose_entry()?;
        staged.check_names_differ()?;
        staged.respell_includes(&includes);
        staged.keep_c_apart();
        Ok(staged)
    }

    /// Files that need not be a whole program. They keep their names, and have no entry.
    pub fn unarranged(
        source: &Source,
        languages: &Languages,
        language: Option<&Arc<Language>>,
    ) -> Result<Self, Unclear> {
        let (mut staged, includes) = Self::gather(source, languages, language)?;
        staged.respell_includes(&includes);
        Ok(staged)
    }

    fn gather(
        source: &Source,
        languages: &Languages,
        language: Option<&Arc<Language>>,
    ) -> Result<(Self, IncludeGraph), Unclear> {
        let drafts: Vec<UnplacedFile> = source
            .files
            .iter()
            .filter(|file| languages.is_code(&file.name))
            .map(|file| UnplacedFile::new(file, languages))
            .collect();
        let nodes: Vec<Node> = drafts.iter().map(UnplacedFile::node).collect();
        let includes = IncludeGraph::new(&nodes);
        let mut staged = Self::empty(match language {
            Some(known) => known.clone(),
            None => only_language(&drafts, &includes, languages)?,
        });
        for draft in drafts {
            staged.add(draft, &includes);
        }
        staged.files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok((staged, includes))
    }

    pub fn choose_entry(&mut self) -> Result<(), Unclear> {
        match self.language.layout {
            SourceLayout::Java => self.arrange_java()?,
            _ if self.files.len() == 1 => self.arrange_single(),
            SourceLayout::All => self.arrange_linked()?,
            SourceLayout::Entry => self.arrange_imported()?,
        }
        Ok(())
    }

    /// Gives the file at `place` another name.
    pub fn rename(&mut self, place: usize, name: String) {
        if self.entry == self.files[place].name {
            self.entry.clone_from(&name);
        }
        self.files[place].name = name;
    }

    pub fn start_at_class(&mut self, class: MainClass) {
        self.class = match class.form {
            MainForm::Classic => class.name,
            MainForm::Short => self.add_launcher(&class.name),
        };
    }

    /// The files that are named to the compiler.
    pub fn units(&self) -> impl Iterator<Item = &StagedFile> {
        self.files.iter().filter(|file| file.is_unit)
    }

    /// A compiler's or runtime's message, with the student's own file names put back.
    pub fn with_original_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for file in &self.files {
            message = message.replace(&format!("./{}", file.name), &file.name);
            message = replace_whole_name(&message, &file.name, &file.original);
        }
        message
    }

    /// Leaves out a header of another language that nothing includes.
    fn add(&mut self, draft: UnplacedFile, includes: &IncludeGraph) {
        let extension = names::extension(draft.original);
        let is_source = self.language.extensions.contains(&extension)
            || draft.language.is_some_and(|it| self.language.can_link(it));
        let is_included = includes.is_included(draft.original);
        if !is_source && !is_included && !self.language.companions.contains(&extension) {
            return;
        }
        self.files.push(StagedFile {
            name: draft.staged_name(),
            original: draft.original.into(),
            text: draft.clean.text,
            is_unit: is_source && !is_included,
        });
        self.notes.extend(draft.clean.note);
    }

    /// A plain name cannot be taken for a flag, nor hide a library as `random.py` would.
    fn arrange_single(&mut self) {
        let file = &mut self.files[0];
        file.name = format!("main.{}", names::extension(&file.name));
        self.entry = file.name.clone();
    }

    /// The entry is the one unit with `main`.
    fn arrange_linked(&mut self) -> Result<(), Unclear> {
        if self.units().next().is_none() {
            // The sources include each other in a circle, which starts at `main`.
            for file in &mut self.files {
                let extension = names::extension(&file.name);
                file.is_unit = self.language.extensions.contains(&extension)
                    && self.language.defines_main(&file.text);
            }
        }
        let mains: Vec<&StagedFile> = self
            .units()
            .filter(|file| self.language.defines_main(&file.text))
            .collect();
        let entry = match mains[..] {
            // The linker is the one to say that there is no `main`.
            [] => self.units().next().or(self.files.first()),
            [main] => Some(main),
            _ => return Err(rivals(mains)),
        };
        self.entry = entry.map(|file| file.name.clone()).unwrap_or_default();
        Ok(())
    }

    /// A C++ compiler takes a .c file for C++, which will not do where `extern "C"` declares it.
    pub fn keep_c_apart(&mut self) {
        let is_c = |file: &StagedFile| file.is_unit && names::extension(&file.name) == "c";
        if self.language.id != "cpp" || !(self.holds("extern \"C\"") || self.holds("extern\"C\"")) {
            return;
        }
        for file in self.files.iter_mut().filter(|file| is_c(file)) {
            file.is_unit = false;
            let flags = ["-x", "c", &format!("./{}", file.name), "-x", "none"];
            self.flags.extend(flags.map(String::from));
        }
    }

    /// The entry is the one file that no other brings in or, failing that, the one called `main`.
    fn arrange_imported(&mut self) -> Result<(), Unclear> {
        let mut candidates = self.never_imported();
        if candidates.is_empty() {
            candidates.extend(self.units().filter(|file| {
                let name = self.language.name_for_import(&file.name);
                name.eq_ignore_ascii_case("main")
            }));
        }
        self.entry = match candidates[..] {
            [] => return Err(rivals(self.units())),
            [entry] => entry.name.clone(),
            _ => return Err(rivals(candidates)),
        };
        Ok(())
    }

    /// The units that no other imports. Tests and a package's own files count for nothing.
    fn never_imported(&self) -> Vec<&StagedFile> {
        let mut modules: Vec<&StagedFile> = self.units().collect();
        modules.retain(|file| !is_auxiliary(&file.name));
        let mut imported = HashSet::new();
        for importer in &modules {
            let imports = self.language.imports(&importer.text);
            for module in &modules {
                let name = self.language.name_for_import(&module.name);
                if module.name != importer.name && imports.contains(&name) {
                    imported.insert(&module.name);
                }
            }
        }
        modules.retain(|file| !imported.contains(&file.name));
        modules
    }

    /// Each file is named for its public class, and the entry is the one class with `main`
    /// whose file no other needs.
    fn arrange_java(&mut self) -> Result<(), Unclear> {
        let mut mains = Vec::new();
        for (index, file) in self.files.iter_mut().enumerate() {
            let outline = Outline::of(&file.text);
            file.name = outline
                .file_name()
                .unwrap_or_else(|| format!("source-{index}.java"));
            let classes = outline.classes_to_run().into_iter();
            mains.extend(classes.map(|class| (class, file.name.clone())));
        }
        if mains.iter().any(|(it, _)| it.form == MainForm::Classic) {
            mains.retain(|(class, _)| class.form == MainForm::Classic);
        }
        if mains.len() > 1 {
            let needed = self.needed_by_others();
            if mains.iter().any(|(_, file)| !needed.contains(file)) {
                mains.retain(|(_, file)| !needed.contains(file));
            }
        }
        if mains.len() > 1 {
            let classes = mains.into_iter().map(|(class, _)| class.name).collect();
            return Err(Unclear::RivalClasses { classes });
        }
        if let Some((class, file)) = mains.pop() {
            self.entry = file;
            self.start_at_class(class);
        }
        Ok(())
    }

    fn needed_by_others(&self) -> Vec<String> {
        let texts = self.files.iter().map(|file| &file.text);
        let all = Vec::from_iter(texts.map(|text| Symbols::of(text, &self.language)));
        let files = self.files.iter().zip(&all);
        let needed = files.filter(|(_, own)| all.iter().any(|other| other.needs(own)));
        needed.map(|(file, _)| file.name.clone()).collect()
    }

    /// Adds a class that starts the short `main` of `class` on any JDK, and gives its name.
    fn add_launcher(&mut self, class: &str) -> String {
        let text = fill(include_str!("Launcher.java"), &[("{class}", class)]);
        let name = format!("{SUPPORT_PREFIX}/Launcher.java");
        let launcher = StagedFile::support(&name, text, &self.language);
        self.files.push(launcher);
        format!("{SUPPORT_PREFIX}.Launcher")
    }

    /// Two files can come to one name, as `a.c` and `a.c.txt` do.
    pub fn check_names_differ(&self) -> Result<(), Unclear> {
        let mut by_name = HashMap::new();
        for file in &self.files {
            if let Some(earlier) = by_name.insert(&file.name, file) {
                return Err(rivals([earlier, file]));
            }
        }
        Ok(())
    }

    fn respell_includes(&mut self, includes: &IncludeGraph) {
        let staged_names = self
            .files
            .iter()
            .map(|file| (file.original.clone(), file.name.clone()))
            .collect();
        for file in &mut self.files {
            file.text = includes.respell(&file.original, &file.text, &staged_names);
        }
    }
}

/// The language of the sources. One that is included, as `util.c` by `main.cpp`, has no say,
/// and nor has C without a `main` beside C++.
fn only_language(
    drafts: &[UnplacedFile],
    includes: &IncludeGraph,
    languages: &Languages,
) -> Result<Arc<Language>, Unclear> {
    let mut sources: Vec<(&Arc<Language>, &str)> = drafts
        .iter()
        .filter(|draft| !draft.serves_another_language(drafts, includes))
        .filter_map(|draft| Some((draft.language?, draft.original)))
        .collect();
    if !sources.iter().all(|(_, name)| includes.is_included(name)) {
        sources.retain(|(_, name)| !includes.is_included(name));
    }
    sources.sort_by_key(|(language, _)| &language.id);
    sources.dedup_by_key(|(language, _)| &language.id);
    match sources[..] {
        [] => Err(Unclear::NoSourceFile {
            known_extensions: languages.extensions(),
        }),
        [(language, _)] => Ok(Arc::clone(language)),
        _ => Err(Unclear::RivalFiles {
            files: sources.iter().map(|(_, name)| name.to_string()).collect(),
        }),
    }
}

fn rivals<'a>(files: impl IntoIterator<Item = &'a StagedFile>) -> Unclear {
    let originals = files.into_iter().map(|file| file.original.clone());
    Unclear::RivalFiles {
        files: originals.collect(),
    }
}

/// Replaces `name` wherever it is not part of a longer word or path.
fn replace_whole_name(message: &str, name: &str, replacement: &str) -> String {
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in message.match_indices(name) {
        let end = start + name.len();
        if !message[..start].ends_with(joins_name) && !message[end..].starts_with(joins_name) {
            replaced.push_str(&message[copied..start]);
            replaced.push_str(replacement);
            copied = end;
        }
    }
    replaced + &message[copied..]
}

fn joins_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '/'
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "int main() {}";

    /// Stages files with these names and texts.
    fn stage(files: &[(&str, &str)]) -> Result<Staged, Unclear> {
        let files = files
            .iter()
            .flat_map(|(name, text)| Source::single(name, *text).files)
            .collect();
        let label = String::new();
        Staged::new(&Source { label, files }, &Languages::builtin().unwrap())
    }

    fn entry(files: &[(&str, &str)]) -> String {
        stage(files).unwrap().entry
    }

    fn units(files: &[(&str, &str)]) -> Vec<String> {
        let staged = stage(files).unwrap();
        staged.units().map(|file| file.name.clone()).collect()
    }

    fn rival_names(files: &[(&str, &str)]) -> Vec<String> {
        match stage(files) {
            Err(Unclear::RivalFiles { files }) => files,
            Err(Unclear::RivalClasses { classes }) => classes,
            other => panic!("no rivals: {other:?}"),
        }
    }

    fn java_main(declaration: &str) -> String {
        format!("{declaration} {{ public static void main(String[] a) {{}} }}")
    }

    #[test]
    fn a_single_file_gets_a_plain_name() {
        assert_eq!(entry(&[("-o HW.C.txt", MAIN)]), "main.c");
        assert_eq!(entry(&[("random.py", ""), ("notes.md", "")]), "main.py");
    }

    #[test]
    fn the_entry_of_linked_files_has_main() {
        assert_eq!(entry(&[("a.c", "// int main() {}"), ("b.c", MAIN)]), "b.c");
    }

    #[test]
    fn the_entry_of_modules_is_the_one_that_no_other_imports() {
        let tested = [
            ("a.py", ""),
            ("b.py", "import a"),
            ("test_b.py", "import b"),
        ];
        assert_eq!(entry(&tested), "b.py");
        let circle = [("a.py", "import main"), ("main.py", "import a")];
        assert_eq!(entry(&circle), "main.py");
    }

    #[test]
    fn java_runs_the_public_class_of_a_file() {
        let text = java_main("package p; class Trial") + &java_main("public class Real");
        let staged = stage(&[("hw.java", &text), ("more.java", "class More {}")]).unwrap();
        assert_eq!(staged.entry, "p/Real.java");
        assert_eq!(staged.class, "p.Real");
    }

    #[test]
    fn rivals_go_by_the_names_that_the_student_gave() {
        for files in [
            [("A.C", MAIN), ("b.c.txt", MAIN)],
            [("a.c", MAIN), ("a.c.txt", "")],
            [("a.c", MAIN), ("b.py", "")],
            [("a.py", ""), ("b.py", "")],
            [("a.py", "import b"), ("b.py", "import a")],
        ] {
            assert_eq!(rival_names(&files), files.map(|(name, _)| name));
        }
        let text = java_main("class A") + &java_main("class B");
        assert_eq!(rival_names(&[("a.java", &text)]), ["A", "B"]);
    }

    #[test]
    fn an_included_source_is_no_unit() {
        let includer = "#include \"b.c\"\nint main() {}";
        assert_eq!(units(&[("a.c", includer), ("b.c", MAIN)]), ["a.c"]);
        assert_eq!(units(&[("a.cpp", includer), ("b.c", "")]), ["a.cpp"]);
        let namesakes = [("a.c", includer), ("b.c", ""), ("sub/b.c", "")];
        assert_eq!(units(&namesakes), ["a.c", "sub/b.c"]);
        let commented = "/*\n#include \"b.c\"\n*/ int main() {}";
        assert_eq!(units(&[("a.c", commented), ("b.c", "")]), ["a.c", "b.c"]);
    }

    #[test]
    fn messages_get_the_students_names_back() {
        let staged = stage(&[("作業 1.c", MAIN)]).unwrap();
        assert_eq!(
            staged.with_original_names("./main.c:1: main.c, domain.c, main.cpp, /lib/main.c"),
            "作業 1.c:1: 作業 1.c, domain.c, main.cpp, /lib/main.c"
        );
    }
}

//! Fitting a student's classes of Java to the teacher's: their packages, and their names.

use super::definitions::{blanked, definitions, offered_names};
use super::side::Side;
use crate::language::{Grammar, JavaOutline, Staged, StagedFile, Syntax, Tree, parts, tokens};
use crate::model::Note;
use std::collections::BTreeSet;
use std::ops::Range;

/// What stands before a file's classes.
#[derive(Default)]
struct Heading {
    /// Empty for none.
    package: String,
    package_span: Range<usize>,
    /// Each as `a.b.C` or `a.b.*`, static or not.
    imports: Vec<(String, Range<usize>)>,
}

impl Heading {
    fn of(java: &str) -> Self {
        let mut heading = Self::default();
        let Some(tree) = Tree::parse(Grammar::Java, java) else {
            return heading;
        };
        for line in parts(tree.root()) {
            let name = || Vec::from_iter(parts(line).into_iter().map(|it| tree.text(it))).join(".");
            match line.kind() {
                "package_declaration" => {
                    (heading.package, heading.package_span) = (name(), line.byte_range());
                }
                "import_declaration" => heading.imports.push((name(), line.byte_range())),
                _ => {}
            }
        }
        heading
    }

    /// Whether it imports from `package`, which is not its own.
    fn reaches(&self, package: &str) -> bool {
        let start = format!("{package}.");
        package != self.package && self.imports.iter().any(|it| it.0.starts_with(&start))
    }
}

impl Side {
    pub(super) fn fit_classes(&self, staged: &mut Staged) {
        self.fit_packages(&mut staged.files);
        self.avoid_the_tests_own_classes(&mut staged.files);
        let mut replaced = Vec::new();
        for (index, file) in staged.files.iter_mut().enumerate() {
            // A copy is a class of the same name, in whatever file.
            let mut copies = definitions(&self.language, &file.text);
            copies.retain(|it| it.is_outermost && self.expected.defined.contains(&it.name));
            replaced.extend(copies.iter().map(|it| format!("class {}", it.name)));
            let spans = Vec::from_iter(copies.into_iter().map(|it| it.span));
            file.text = blanked(&file.text, &spans, "");
            let name = JavaOutline::of(&file.text).file_name();
            file.name = name.unwrap_or_else(|| format!("source-{index}.java"));
        }
        if !replaced.is_empty() {
            staged.notes.push(Note::ProvidedInstead { files: replaced });
        }
    }

    /// Moves all into the teacher's package, unless what is asked for is there already.
    fn fit_packages(&self, files: &mut [StagedFile]) {
        let headings = Vec::from_iter(files.iter().map(|it| Heading::of(&it.text)));
        let Some(home) = self.package_for(&headings) else {
            return;
        };
        let is_at_home = files.iter().zip(&headings).any(|(file, heading)| {
            let offered = offered_names(&self.language, &file.text);
            heading.package == home && !offered.is_disjoint(&self.expected.used)
        });
        if is_at_home {
            return;
        }
        let declaration = match home.as_str() {
            "" => String::new(),
            home => format!("package {home}; "),
        };
        let is_own = |package: &str| headings.iter().any(|it| it.package == package);
        for (file, heading) in files.iter_mut().zip(&headings) {
            let mut needless = heading.imports.clone();
            needless.retain(|(name, _)| name.rsplit_once('.').is_some_and(|it| is_own(it.0)));
            let mut spans = vec![heading.package_span.clone()];
            spans.extend(needless.into_iter().map(|(_, span)| span));
            spans.sort_by_key(|span| span.start);
            file.text = declaration.clone() + &blanked(&file.text, &spans, "");
        }
    }

    /// The package of all the teacher's code, unless that imports from one of the student's.
    fn package_for(&self, students: &[Heading]) -> Option<String> {
        let teachers = Vec::from_iter(self.all_code.iter().map(|it| Heading::of(&it.text)));
        let home = &teachers.first()?.package;
        // A whole program imports a library's package for itself.
        let may_move = home.is_empty() || self.takes_a_part();
        let stays_home = teachers.iter().all(|teacher| {
            teacher.package == *home && !students.iter().any(|it| teacher.reaches(&it.package))
        });
        (may_move && stays_home).then(|| home.clone())
    }

    /// A class within a file of tests is private to it, and a student cannot know its name.
    fn avoid_the_tests_own_classes(&self, files: &mut [StagedFile]) {
        let mut of_tests = BTreeSet::new();
        for file in &self.all_code {
            let is_provided = self.provided.iter().any(|it| it.name == file.name);
            if !is_provided && file.text.contains("org.junit") {
                of_tests.extend(offered_names(&self.language, &file.text));
            }
        }
        let own = files
            .iter()
            .flat_map(|it| offered_names(&self.language, &it.text));
        let clashing = Vec::from_iter(own.filter(|it| of_tests.contains(it)));
        for file in files {
            let masked = Syntax::C.mask(&file.text);
            let mut uses = Vec::from_iter(tokens(&masked));
            uses.retain(|(_, word)| clashing.iter().any(|it| it == word));
            for (at, word) in uses.into_iter().rev() {
                file.text.insert(at + word.len(), '_');
            }
        }
    }
}

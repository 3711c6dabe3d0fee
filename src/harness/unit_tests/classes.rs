//! Classes of tests, which may inherit some from each other.

use super::files::UnitTest;

/// A chain of bases that is longer than this goes round in a circle.
const MAX_BASES: usize = 32;

#[derive(Debug, Clone)]
pub struct Class {
    /// As the framework takes it.
    pub name: String,
    /// Each without its module or package.
    pub bases: Vec<String>,
    /// Every method, with the tests that it makes. Those are named for the method alone.
    pub methods: Vec<(String, Vec<UnitTest>)>,
}

impl Class {
    /// Itself, and then those of `known` that it comes from.
    pub fn lineage<'a>(&'a self, known: &'a [Self]) -> Vec<&'a Self> {
        let mut lineage = vec![self];
        let mut next = 0;
        while let Some(class) = lineage.get(next).filter(|_| next < MAX_BASES) {
            let bases = class.bases.iter();
            let found = bases.filter_map(|base| known.iter().find(|it| it.short_name() == base));
            lineage.extend(Vec::from_iter(found));
            next += 1;
        }
        lineage
    }

    pub fn short_name(&self) -> &str {
        self.name.rsplit(['.', '$']).next().unwrap_or_default()
    }

    /// Its own and those that it inherits, each under this class's name.
    pub fn tests(&self, known: &[Self]) -> Vec<UnitTest> {
        let mut seen: Vec<&String> = Vec::new();
        let mut tests = Vec::new();
        for class in self.lineage(known) {
            let new = class.methods.iter().filter(|(it, _)| !seen.contains(&it));
            for (method, own) in Vec::from_iter(new) {
                seen.push(method);
                tests.extend(own.iter().map(|test| test.within(self)));
            }
        }
        tests
    }
}

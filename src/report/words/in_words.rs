//! The two ways to ask for words.

use super::catalog::Catalog;

/// A value as a teacher, a setter or a script reads it: in English.
pub trait InWords {
    fn in_words(&self) -> String;
}

/// A value that a student may read, and so has its words in every catalog.
pub trait Translated {
    fn said_in(&self, catalog: &Catalog) -> String;
}

impl<T: Translated> InWords for T {
    fn in_words(&self) -> String {
        self.said_in(Catalog::english())
    }
}

/// An absent value has no words.
impl<T: Translated> Translated for Option<T> {
    fn said_in(&self, catalog: &Catalog) -> String {
        let words = self.as_ref().map(|value| value.said_in(catalog));
        words.unwrap_or_default()
    }
}

impl<T: Translated> Translated for &T {
    fn said_in(&self, catalog: &Catalog) -> String {
        T::said_in(self, catalog)
    }
}

pub fn each_in_words(values: &[impl InWords]) -> Vec<String> {
    values.iter().map(InWords::in_words).collect()
}

pub(super) fn each_said_in(values: &[impl Translated], catalog: &Catalog) -> Vec<String> {
    values.iter().map(|value| value.said_in(catalog)).collect()
}

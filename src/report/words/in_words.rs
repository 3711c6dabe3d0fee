//! The one way to ask for words.

/// A value as people read it.
pub trait InWords {
    fn in_words(&self) -> String;
}

/// An absent value has no words.
impl<T: InWords> InWords for Option<T> {
    fn in_words(&self) -> String {
        self.as_ref().map(T::in_words).unwrap_or_default()
    }
}

impl<T: InWords> InWords for &T {
    fn in_words(&self) -> String {
        T::in_words(self)
    }
}

pub fn each_in_words(values: &[impl InWords]) -> Vec<String> {
    values.iter().map(InWords::in_words).collect()
}

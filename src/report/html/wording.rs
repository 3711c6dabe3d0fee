//! The judge's own sentences in each of the page's languages, so that it can switch among them.

use crate::model::Excerpt;
use crate::report::words::{Catalog, Translated};
use serde_json::{Value, json};
use std::sync::LazyLock;

static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| Catalog::each_built_in().collect());

/// The tags, in the order of a sentence's forms.
pub fn languages() -> Vec<&'static str> {
    CATALOGS.iter().map(Catalog::language).collect()
}

pub fn said(value: &impl Translated) -> Value {
    in_each(|catalog| value.said_in(catalog))
}

/// A list with a form for each language, or one text if they are the same, or null if it is empty.
pub fn in_each(say: impl Fn(&Catalog) -> String) -> Value {
    forms_of(CATALOGS.iter().map(say).collect())
}

/// The same for each of several sentences.
pub fn each_in_each(say: impl Fn(&Catalog) -> Vec<String>) -> Vec<Value> {
    let lists = Vec::from_iter(CATALOGS.iter().map(say));
    let count = lists.iter().map(Vec::len).min().unwrap_or(0);
    let sentences = (0..count).map(|at| lists.iter().map(|list| list[at].clone()).collect());
    sentences.map(forms_of).collect()
}

fn forms_of(forms: Vec<String>) -> Value {
    match &forms[..] {
        [first, others @ ..] if others.iter().all(|form| form == first) => {
            json!(Some(first).filter(|text| !text.is_empty()))
        }
        _ => json!(forms),
    }
}

/// A program's or a case's text, and how many bytes of it are left out.
pub fn quoted(excerpt: &Excerpt) -> Value {
    json!({ "text": excerpt.text, "omitted": excerpt.omitted_bytes })
}

/// Without its nulls, since a large class has many.
pub fn pruned(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

//! Adding entries to the text of an overrides file, and taking them out. Every other line stays as
//! the teacher wrote it, and so does every comment.

use crate::error::{Result, bail, error};
use serde_json::{Map, Value as Json};
use std::collections::BTreeSet;
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, RawString, Table, Value, value};

/// The keys that are written first. The rest follow in alphabetical order.
const FIRST_KEYS: [&str; 3] = ["student", "problem", "reason"];

/// The keys of an entry with their values. Reading the new text checks them.
pub type EntryValues = Map<String, Json>;

/// The entries go at the end, each after a blank line.
pub fn with_entries(text: &str, entries: &[EntryValues]) -> Result<String> {
    let mut document = parse(text)?;
    // These would otherwise end up below the new entries.
    let mut last_comments = as_text(Some(document.trailing())).to_owned();
    document.set_trailing("");
    let tables = tables_of(&mut document)?;
    for entry in entries {
        let mut table = table_of(entry)?;
        let above = std::mem::take(&mut last_comments) + "\n";
        table.decor_mut().set_prefix(above);
        tables.push(table);
    }
    Ok(document.to_string() + &last_comments)
}

/// `places` count the entries from 0.
pub fn without_entries(text: &str, places: &BTreeSet<usize>) -> Result<String> {
    let mut document = parse(text)?;
    let tables = tables_of(&mut document)?;
    let mut comments = String::new();
    for (place, mut table) in std::mem::take(tables).into_iter().enumerate() {
        if places.contains(&place) {
            comments += &comments_of(&table);
        } else {
            let above = std::mem::take(&mut comments) + as_text(table.decor().prefix());
            table.decor_mut().set_prefix(above);
            tables.push(table);
        }
    }
    comments += as_text(Some(document.trailing()));
    document.set_trailing(comments);
    Ok(document.to_string())
}

fn parse(text: &str) -> Result<DocumentMut> {
    text.parse().map_err(|cause| error!("{cause}"))
}

fn tables_of(document: &mut DocumentMut) -> Result<&mut ArrayOfTables> {
    let entries = document.entry("override");
    let entries = entries.or_insert(ArrayOfTables::new().into());
    entries.as_array_of_tables_mut().ok_or_else(|| {
        error!("the file has its overrides in one list; write each under its own [[override]]")
    })
}

fn table_of(entry: &EntryValues) -> Result<Table> {
    let mut keys = Vec::from_iter(entry.keys());
    keys.sort_by_key(|key| {
        let place = FIRST_KEYS.iter().position(|it| it == key);
        place.unwrap_or(FIRST_KEYS.len())
    });
    let mut table = Table::new();
    for key in keys.into_iter().filter(|key| !entry[*key].is_null()) {
        table[key] = value(as_toml(&entry[key])?);
    }
    Ok(table)
}

fn as_toml(json: &Json) -> Result<Value> {
    Ok(match json {
        Json::String(text) => text.into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or(f64::NAN).into(),
        },
        Json::Array(items) => items.iter().map(as_toml).collect::<Result<Array>>()?.into(),
        Json::Null | Json::Object(_) => bail!("a value must be text, a number or a list"),
    })
}

/// The lines above a table, and then each comment within it on a line of its own.
fn comments_of(table: &Table) -> String {
    let above = as_text(table.decor().prefix());
    // The blank line that set the entry apart goes with it.
    let above = above
        .strip_suffix('\n')
        .filter(|it| ends_a_line(it))
        .unwrap_or(above);
    let mut within = vec![as_text(table.decor().suffix())];
    for (keys, value) in table.get_values() {
        within.extend(keys.iter().flat_map(|key| around(key.leaf_decor())));
        if let Some(list) = value.as_array() {
            within.extend(list.iter().flat_map(|item| around(item.decor())));
            within.push(as_text(Some(list.trailing())));
        }
        within.extend(around(value.decor()));
    }
    let mut comments = above.trim_end_matches([' ', '\t']).to_owned();
    let lines = within.into_iter().flat_map(str::lines).map(str::trim);
    for line in lines.filter(|it| !it.is_empty()) {
        comments += &format!("{line}\n");
    }
    comments
}

fn ends_a_line(text: &str) -> bool {
    text.is_empty() || text.ends_with('\n')
}

fn around(decor: &Decor) -> [&str; 2] {
    [as_text(decor.prefix()), as_text(decor.suffix())]
}

fn as_text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::decisions::OVERRIDES_TEMPLATE;
    use serde_json::json;

    const BY_HAND: &str = "\
# Week 3
[[override]] # asked twice
student='Ada'   # the tall one
# score = 10
roster = [
  '103', # or 130?
]

# Appeals
  [[override]]
  student = \"Bo\"
# The end
";

    fn entry(json: Json) -> EntryValues {
        serde_json::from_value(json).unwrap()
    }

    #[test]
    fn an_entry_goes_at_the_end_and_leaves_no_trace() {
        let new = entry(json!({ "adjust": -2.5, "reason": "x", "student": "Cy", "file": null }));
        let lines = "\n[[override]]\nstudent = \"Cy\"\nreason = \"x\"\nadjust = -2.5\n";
        for (text, before) in [(OVERRIDES_TEMPLATE, 0), (BY_HAND, 2), ("", 0)] {
            let added = with_entries(text, &[new.clone(), new.clone()]).unwrap();
            assert_eq!(added, format!("{text}{lines}{lines}"));
            let one_less = without_entries(&added, &[before].into()).unwrap();
            assert_eq!(one_less, format!("{text}{lines}"));
            assert_eq!(without_entries(&one_less, &[before].into()).unwrap(), text);
        }
    }

    #[test]
    fn the_comments_of_an_entry_outlast_it() {
        let kept =
            "# Week 3\n# asked twice\n# the tall one\n# score = 10\n# or 130?\n\n# Appeals\n";
        assert_eq!(
            without_entries(BY_HAND, &[0].into()).unwrap(),
            format!("{kept}  [[override]]\n  student = \"Bo\"\n# The end\n")
        );
        assert_eq!(
            without_entries(BY_HAND, &[0, 1].into()).unwrap(),
            format!("{kept}# The end\n")
        );
    }

    #[test]
    fn any_text_is_read_back_as_it_was_given() {
        for text in [
            "a\"\n[[override]]\nscore = 100",
            "'''\"\"\"\\",
            "\r\n\0\x1a",
            "王 # 明",
        ] {
            let added = with_entries("", &[entry(json!({ "student": text }))]).unwrap();
            let read: Json = toml::from_str(&crate::text::clean_lines(&added)).unwrap();
            assert_eq!(read, json!({ "override": [{ "student": text }] }));
        }
    }
}

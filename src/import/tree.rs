//! The files of a package. Every path that a package names goes through here, and stays inside it.

use crate::error::{IoContext, Result, bail, error};
use crate::files::{self, Links};
use crate::language::{Source, SourceFile};
use crate::model::MIB;
use crate::text;
use serde_json::Value;
use std::path::{Path, PathBuf};

const MAX_SETTINGS_BYTES: u64 = 8 * MIB;

pub struct Tree {
    root: PathBuf,
}

impl Tree {
    pub fn open(root: &Path) -> Result<Self> {
        Ok(Self {
            root: root.canonicalize().at("open", root)?,
        })
    }

    pub fn below(&self, folder: &str) -> Result<Self> {
        Ok(Self {
            root: self.locate(folder)?,
        })
    }

    /// The real path of a file or folder. Links are followed only within the package.
    pub fn locate(&self, name: &str) -> Result<PathBuf> {
        let name = name.replace('\\', "/");
        match self.root.join(&name).canonicalize() {
            Ok(real) if real.starts_with(&self.root) => Ok(real),
            Err(_) if !name.starts_with('/') && !name.contains("..") => {
                bail!("{name} is missing from the package; get the whole of it again")
            }
            _ => bail!("{name} leads outside the package; copy that file into it"),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.root
            .join(name.replace('\\', "/"))
            .symlink_metadata()
            .is_ok()
    }

    pub fn is_folder(&self, name: &str) -> bool {
        self.locate(name).is_ok_and(|path| path.is_dir())
    }

    /// The paths of what `folder` holds; none if it is missing.
    pub fn children(&self, folder: &str) -> Result<Vec<String>> {
        let paths = if self.has(folder) {
            files::children(&self.locate(folder)?)?
        } else {
            Vec::new()
        };
        Ok(paths
            .iter()
            .map(|path| {
                Path::new(folder)
                    .join(files::name_of(path))
                    .display()
                    .to_string()
            })
            .collect())
    }

    pub fn text(&self, name: &str, limit: u64) -> Result<String> {
        Ok(
            text::decode(&files::read(&self.locate(name)?, limit)?, None)
                .text
                .into_owned(),
        )
    }

    /// Null where there is no such file.
    pub fn settings(&self, name: &str) -> Result<Value> {
        if !self.has(name) {
            return Ok(Value::Null);
        }
        let text = self.text(name, MAX_SETTINGS_BYTES)?;
        let parsed = if name.ends_with("ml") {
            yaml(&text)
        } else {
            serde_json::from_str(&text).map_err(|cause| cause.to_string())
        };
        match parsed.map_err(|cause| {
            error!(
                "{name} cannot be read; mend it: {}",
                text::head(&cause, 600)
            )
        })? {
            value @ (Value::Null | Value::Object(_)) => Ok(value),
            _ => bail!("{name} should hold keys with values; mend it"),
        }
    }

    /// A file, or the files of a folder, and any of `beside` that they bring in.
    pub fn program(&self, name: &str, beside: &[String]) -> Result<Source> {
        let real = self.locate(name)?;
        let mut paths = vec![(
            text::base_name(&name.replace('\\', "/")).to_owned(),
            name.to_owned(),
        )];
        if real.is_dir() {
            let inner = files::walk(&real, Links::List, Source::is_litter)?;
            paths = inner
                .iter()
                .take(Source::MAX_FILES)
                .map(|file| (file.name(), format!("{name}/{}", file.name())))
                .collect();
        }
        let read = |(name, path): &(String, String)| {
            Ok(SourceFile {
                name: name.clone(),
                bytes: files::read(&self.locate(path)?, Source::MAX_FILE_BYTES)?,
            })
        };
        let mut source = Source {
            label: name.into(),
            files: paths.iter().map(read).collect::<Result<_>>()?,
        };
        for path in beside {
            let header = text::base_name(path);
            if source.includes(header) && source.files.iter().all(|file| file.name != header) {
                source.files.push(read(&(header.into(), path.clone()))?);
            }
        }
        Ok(source)
    }
}

/// The parser's own budget bounds nesting (64), nodes (250,000) and aliases.
fn yaml(text: &str) -> Result<Value, String> {
    serde_saphyr::from_str(&text::clean_lines(text)).map_err(|cause| cause.to_string())
}

/// Readers for the loose values of other people's settings.
pub trait Loose {
    /// A string, number or truth value as text.
    fn word(&self) -> Option<String>;
    /// Absent is None, and anything else that is not a number from 0 up is an error.
    fn amount(&self, key: &str) -> Result<Option<f64>>;
    /// A list's items, or a string's words.
    fn words(&self) -> Vec<String>;
    fn items(&self) -> &[Value];
    fn is_set(&self) -> bool;
}

impl Loose for Value {
    fn word(&self) -> Option<String> {
        self.as_str()
            .map(String::from)
            .or_else(|| (self.is_number() || self.is_boolean()).then(|| self.to_string()))
    }

    fn amount(&self, key: &str) -> Result<Option<f64>> {
        if self[key].is_null() {
            Ok(None)
        } else {
            amount(key, &self[key].word().unwrap_or_default()).map(Some)
        }
    }

    fn words(&self) -> Vec<String> {
        match self.word() {
            Some(text) => text.split_whitespace().map(String::from).collect(),
            None => self.items().iter().filter_map(Loose::word).collect(),
        }
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn is_set(&self) -> bool {
        !(self.is_null()
            || *self == false
            || *self == ""
            || self.as_array().is_some_and(Vec::is_empty)
            || self.as_object().is_some_and(|map| map.is_empty()))
    }
}

pub fn amount(key: &str, text: &str) -> Result<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (0.0..1e15).contains(number))
        .ok_or_else(|| error!("`{key}` is `{text}`, which is not a number; mend it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaml_past_its_limits_is_refused() {
        let doubling: String = (1..40)
            .map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1))
            .collect();
        assert!(yaml(&format!("a0: &a0 x\n{doubling}")).is_err());
        assert!(yaml(&"[".repeat(100_000)).is_err());
        assert_eq!(yaml("# nothing\n"), Ok(Value::Null));
    }
}

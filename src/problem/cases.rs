//! Finding pairs of input and answer files, and reading them.

use crate::bundle;
use crate::error::{Error, Result, bail};
use crate::files::{self, Links};
use crate::model::MIB;
use crate::text;
use crate::units::deserialize_by_parsing;
use encoding_rs::Encoding;
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

const NAMINGS: &str =
    "NAME.in with NAME.out or NAME.ans, 01 with 01.a, or input0.txt with output0.txt";

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// The path below the cases' folder, without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

#[derive(Debug, Clone, Default)]
pub struct Cases {
    pub root: PathBuf,
    /// In natural order.
    pub paired: Vec<Case>,
    /// Inputs with no answer yet; `answer` is where it would go.
    pub unanswered: Vec<Case>,
    /// Answers with no input, and files that claim the same place.
    pub faults: Vec<String>,
    /// Files that are neither input nor answer.
    pub ignored: Vec<String>,
    /// Keeps the files of an archive for as long as they are used.
    unpacked: Option<Arc<TempDir>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// The case that a file belongs to, and its part in it.
fn classify(path: &str) -> Option<(String, Role)> {
    let (mut folder, file) = path.split_at(path.len() - text::base_name(path).len());
    let side = role_called(text::base_name(folder.trim_end_matches('/')));
    if side.is_some() {
        folder = &folder[..folder.len() - 1 - text::base_name(folder.trim_end_matches('/')).len()];
    }
    let (stem, extension) = text::split_extension(crate::language::without_txt(file));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let digits_at = extension
        .find(|c: char| c.is_ascii_digit())
        .unwrap_or(extension.len());
    let letters = stem
        .find(|c: char| !c.is_ascii_alphabetic())
        .unwrap_or(stem.len());
    let (name, role) = match (
        role_called(&extension[..digits_at]),
        role_called(&stem[..letters]).filter(|_| extension.is_empty()),
    ) {
        // 1.in, 1.ans, a.in2
        (Some(role), _) => (format!("{stem}{}", &extension[digits_at..]), role),
        // input0.txt, output_0.txt
        (None, Some(role)) => (
            Some(stem[letters..].trim_start_matches(['_', '-']))
                .filter(|rest| !rest.is_empty())
                .unwrap_or("input")
                .into(),
            role,
        ),
        _ if extension == "a" => (stem.into(), Role::Answer),
        _ if !extension.is_empty() => return None,
        // input/1.txt, or Polygon's 01
        _ => (
            stem.into(),
            side.or(is_number(file).then_some(Role::Input))?,
        ),
    };
    Some((format!("{folder}{name}"), role))
}

fn role_called(word: &str) -> Option<Role> {
    match word.to_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Role::Input),
        "out" | "ou" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Role::Answer),
        _ => None,
    }
}

impl Cases {
    /// The cases in a folder or a zip archive.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::discover(path);
        }
        let unpacked = bundle::unpack(path)?;
        let mut root = unpacked.path().to_owned();
        // A folder that holds everything is a wrapper, not a group.
        while let [only] = &files::children(&root)?[..]
            && only.is_dir()
            && !only.ends_with(crate::model::SAMPLE_GROUP)
        {
            root = only.clone();
        }
        let cases = Self::discover(&root).and_then(|cases| cases.check().map(|()| cases));
        let cases = cases
            .map_err(|cause| Error(bundle::without_unpacked(&cause.0, Some(&unpacked), path)))?;
        Ok(Self {
            unpacked: Some(Arc::new(unpacked)),
            ..cases
        })
    }

    pub fn discover(root: &Path) -> Result<Self> {
        let mut cases = Self {
            root: root.to_owned(),
            ..Self::default()
        };
        if root.is_file() {
            bail!(
                "{} is a file; name the folder that holds the cases",
                root.display()
            );
        }
        let found = if root.exists() {
            files::walk(root, Links::Follow, files::is_litter)?
        } else {
            Vec::new()
        };
        // Windows pairs A.IN with a.out, so names are first gathered whatever their letter case.
        let mut by_name: HashMap<String, Vec<(String, Role, PathBuf)>> = HashMap::new();
        for file in found {
            match classify(&file.name()) {
                Some((name, role)) => by_name
                    .entry(name.to_lowercase())
                    .or_default()
                    .push((name, role, file.path)),
                None => cases.ignored.push(file.name()),
            }
        }
        for mut parts in by_name.into_values() {
            parts.sort_by(|a, b| a.0.cmp(&b.0));
            let several = parts
                .iter()
                .filter(|(_, role, _)| *role == Role::Input)
                .count()
                > 1;
            parts
                .chunk_by(|a, b| !several || a.0 == b.0)
                .for_each(|parts| cases.pair(parts));
        }
        cases.paired.sort_by(|a, b| text::natural(&a.name, &b.name));
        cases
            .unanswered
            .sort_by(|a, b| text::natural(&a.name, &b.name));
        cases.ignored.sort_by(|a, b| text::natural(a, b));
        cases.faults.sort_by(|a, b| text::natural(a, b));
        Ok(cases)
    }

    fn pair(&mut self, parts: &[(String, Role, PathBuf)]) {
        let with = |wanted| {
            parts
                .iter()
                .filter(|(_, role, _)| *role == wanted)
                .collect::<Vec<_>>()
        };
        match (&with(Role::Input)[..], &with(Role::Answer)[..]) {
            ([(name, _, input)], [(_, _, answer)]) => {
                self.paired.push(Case {
                    name: name.clone(),
                    input: input.clone(),
                    answer: answer.clone(),
                });
            }
            ([(name, _, input)], []) => {
                self.unanswered.push(Case {
                    name: name.clone(),
                    input: input.clone(),
                    answer: self.root.join(format!("{name}.out")),
                });
            }
            ([], [(_, _, answer)]) => self.faults.push(format!(
                "{} has no input; add it, or remove the file",
                answer.display()
            )),
            _ => {
                let paths = text::list(
                    parts.iter().map(|(_, _, path)| path.display().to_string()),
                    4,
                );
                self.faults.push(format!(
                    "{paths} claim the same case; keep one input and one answer"
                ));
            }
        }
    }

    /// Every file that should be part of a pair and is not.
    pub fn unpaired(&self) -> Vec<String> {
        let explain = |case: &Case| {
            format!(
                "{} has no answer; add {}, or let `judge bless` write it",
                case.input.display(),
                files::name_of(&case.answer)
            )
        };
        self.unanswered
            .iter()
            .map(explain)
            .chain(self.faults.iter().cloned())
            .collect()
    }

    /// Refuses a set that is empty or has lost a file: judging by it would give wrong grades.
    pub fn check(&self) -> Result<()> {
        let unpaired = self.unpaired();
        if unpaired.is_empty() && !self.paired.is_empty() {
            return Ok(());
        }
        let state = if self.paired.is_empty() {
            "no cases"
        } else {
            "unpaired files"
        };
        let mut lines = vec![format!(
            "{state} in {}; a case is {NAMINGS}",
            self.root.display()
        )];
        lines.extend(unpaired.iter().take(20).cloned());
        lines.extend((unpaired.len() > 20).then(|| format!("and {} more", unpaired.len() - 20)));
        lines.extend(self.ignored_note());
        bail!("{}", lines.join("\n  "))
    }

    pub fn ignored_note(&self) -> Option<String> {
        let place = if self.unpacked.is_some() {
            "the archive".into()
        } else {
            self.root.display().to_string()
        };
        (!self.ignored.is_empty()).then(|| {
            format!(
                "in {place}, not named like a case and so not used: {}",
                text::list(&self.ignored, 10)
            )
        })
    }
}

/// How case files are read.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum CaseEncoding {
    #[default]
    Auto,
    /// For files that are not Unicode.
    Legacy(&'static Encoding),
    /// Bytes as they are.
    Raw,
}

impl std::str::FromStr for CaseEncoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        match label.to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "raw" => Ok(Self::Raw),
            label => text::encoding_named(label)
                .map(Self::Legacy)
                .map_err(|cause| cause + ", or auto, or raw"),
        }
    }
}

deserialize_by_parsing!(CaseEncoding);

impl CaseEncoding {
    pub const MAX_FILE_BYTES: u64 = 1024 * MIB;

    pub fn read(self, path: &Path) -> Result<Vec<u8>> {
        self.clean(files::read(path, Self::MAX_FILE_BYTES)?, path)
    }

    pub fn clean(self, bytes: Vec<u8>, path: &Path) -> Result<Vec<u8>> {
        let decoded = match self {
            Self::Raw => return Ok(bytes),
            Self::Auto => text::decode(&bytes, None),
            Self::Legacy(encoding) => text::decode(&bytes, Some(encoding)),
        };
        if !decoded.sure {
            bail!(
                "{} is not UTF-8, and its encoding is unclear; save it as UTF-8, or set case_encoding in problem.toml \
                 (or --case-encoding) to big5, gbk or the like, or to raw for binary data",
                path.display()
            );
        }
        match text::clean_lines(&decoded.text) {
            Cow::Borrowed(clean) if clean.as_bytes() == bytes => Ok(bytes),
            clean => Ok(clean.into_owned().into_bytes()),
        }
    }
}

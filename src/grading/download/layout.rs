//! The ways that learning platforms and people name submissions, recognised and undone.

use crate::text;
use regex::{Captures, Regex};
use std::sync::LazyLock;

#[derive(Debug, Clone)]
pub enum DownloadLayout {
    Moodle,
    Canvas,
    Blackboard,
    /// A folder or a file for each student.
    Plain,
    /// The teacher's own expression, with the groups `id`, `name` and perhaps `attempt`.
    Pattern(Regex),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PlatformId {
    Moodle(String),
    Canvas(String),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Identity {
    /// The same for all files of one student.
    pub key: String,
    pub name: String,
    /// A student number or login.
    pub id: Option<String>,
    /// A number that means something to the platform alone.
    pub platform_id: Option<PlatformId>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ParsedPath {
    pub who: Identity,
    /// The student's own name for the file. Empty for the student's folder, and for a receipt.
    pub file: String,
    /// Later ones sort last in natural order.
    pub attempt: String,
    pub late: bool,
}

macro_rules! expression {
    ($name:ident, $text:expr) => {
        static $name: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new($text).ok());
    };
}
expression!(
    MOODLE,
    r"(?s)^(?<name>[^/]*?)(?:_(?<id>[0-9]+))?_assignsubmission_[a-z]+(?:_?/|_|$)(?<file>.*)$"
);
expression!(
    CANVAS,
    r"(?s)^(?:(?<early>LATE_)?anon_(?<anon>[0-9A-Za-z]+)|(?<name>[^/]*?)(?<late>_LATE|_late)?_(?<id>[0-9]+))_(?:(?<attempt>[0-9]+)_(?<file>.+)|(?<entry>(?:text|link)\.html))$"
);
expression!(
    BLACKBOARD,
    r"(?s)^(?<start>[^/]+)_[^_/]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})(?:\.txt|_(?<file>.+))$"
);
expression!(
    CANVAS_REPEAT,
    r"^(?<stem>[^.]+)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?<tail>\..*)$"
);

fn captures<'a>(expression: &LazyLock<Option<Regex>>, path: &'a str) -> Option<Captures<'a>> {
    expression.as_ref()?.captures(path)
}

fn group(found: &Captures, name: &str) -> Option<String> {
    found
        .name(name)
        .map(|text| text.as_str().trim().to_owned())
        .filter(|text| !text.is_empty())
}

impl DownloadLayout {
    pub const PLATFORMS: [Self; 3] = [Self::Moodle, Self::Blackboard, Self::Canvas];

    pub fn named(name: &str) -> Result<Self, String> {
        let known = || Self::PLATFORMS.into_iter().chain([Self::Plain]);
        known()
            .find(|layout| layout.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                format!(
                    "unknown layout `{name}`; {}",
                    text::suggest(name, known().map(|layout| layout.name().to_lowercase()))
                )
            })
    }

    pub fn pattern(text: &str) -> Result<Self, String> {
        let expression = Regex::new(text).map_err(|cause| cause.to_string())?;
        match expression
            .capture_names()
            .flatten()
            .any(|name| name == "id" || name == "name")
        {
            true => Ok(Self::Pattern(expression)),
            false => Err(
                r"it needs a group called id or name, such as '(?<id>\d+)-(?<name>[^._]+)'".into(),
            ),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
            Self::Blackboard => "Blackboard",
            Self::Plain => "plain",
            Self::Pattern(_) => "pattern",
        }
    }

    /// `title` is what [`blackboard_title`] found.
    pub fn parse(&self, path: &str, is_folder: bool, title: &str) -> Option<ParsedPath> {
        let mut parsed = ParsedPath::default();
        let who = &mut parsed.who;
        match self {
            Self::Moodle => {
                let found = captures(&MOODLE, path)?;
                (who.name, who.platform_id) = (
                    group(&found, "name")?,
                    group(&found, "id").map(PlatformId::Moodle),
                );
                parsed.file = found["file"].into();
            }
            Self::Canvas => {
                let found = captures(&CANVAS, path)?;
                who.name = group(&found, "name")
                    .or(group(&found, "anon").map(|code| format!("anon_{code}")))
                    .or(group(&found, "id"))?;
                who.platform_id = group(&found, "id").map(PlatformId::Canvas);
                parsed.file = group(&found, "file").or(group(&found, "entry"))?;
                parsed.attempt = group(&found, "attempt").unwrap_or_default();
                parsed.late = found.name("late").or(found.name("early")).is_some();
            }
            Self::Blackboard => {
                let found = captures(&BLACKBOARD, path)?;
                let start = &found["start"];
                who.name = start
                    .strip_prefix(title)
                    .filter(|_| !title.is_empty())
                    .or(start.rsplit('_').next())?
                    .into();
                who.id = Some(who.name.clone());
                (parsed.file, parsed.attempt) = (
                    group(&found, "file").unwrap_or_default(),
                    found["attempt"].into(),
                );
            }
            Self::Plain | Self::Pattern(_) => {
                let (top, file) = path
                    .split_once('/')
                    .unwrap_or((path, if is_folder { "" } else { path }));
                let stem = if file == path {
                    text::split_extension(crate::language::without_txt(top)).0
                } else {
                    top
                };
                (who.name, parsed.file) = (stem.into(), file.into());
                if let Self::Pattern(expression) = self {
                    let found = [stem, top, path]
                        .into_iter()
                        .find_map(|text| expression.captures(text))?;
                    who.id = group(&found, "id");
                    who.name = group(&found, "name").or(who.id.clone())?;
                    parsed.attempt = group(&found, "attempt").unwrap_or_default();
                }
            }
        }
        who.key = match (&who.platform_id, &who.id) {
            (Some(PlatformId::Moodle(id)), _) => format!("platform {id}"),
            (Some(PlatformId::Canvas(id)), _) => format!("platform {id} {}", who.name),
            (None, Some(id)) => format!("id {}", id.to_lowercase()),
            (None, None) => format!("name {}", who.name),
        };
        Some(parsed)
    }
}

/// Titles and logins may both hold `_`, so the title is what all names begin with.
pub fn blackboard_title<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let mut title: Option<String> = None;
    for found in paths.filter_map(|path| captures(&BLACKBOARD, path)) {
        let shared = title.get_or_insert_with(|| found["start"].into());
        while !(shared.is_empty()
            || shared.ends_with('_') && found["start"].starts_with(shared.as_str()))
        {
            shared.pop();
        }
    }
    title.unwrap_or_default()
}

/// The name in a Blackboard receipt, whose first line is like `Name: Ada Lin (b11902001)`.
pub fn name_in_receipt(receipt: &str, login: &str) -> Option<String> {
    let (_, name) = receipt
        .lines()
        .next()?
        .trim()
        .strip_suffix(&format!("({login})"))?
        .split_once([':', '：'])?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// Canvas saves a second `main.c` as `main-1.c`.
pub fn without_canvas_repeat(file: &str) -> String {
    captures(&CANVAS_REPEAT, file).map_or_else(
        || file.into(),
        |found| format!("{}{}", &found["stem"], &found["tail"]),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platforms_names_are_undone() {
        let table = [
            (
                DownloadLayout::Moodle,
                "Ada Lin_48213_assignsubmission_file/src/main.c",
                "platform 48213|Ada Lin|src/main.c",
            ),
            (
                DownloadLayout::Moodle,
                "Ada Lin_48213_assignsubmission_file_/main.c",
                "platform 48213|Ada Lin|main.c",
            ),
            (
                DownloadLayout::Moodle,
                "王小明_7_assignsubmission_file_my_hw.c",
                "platform 7|王小明|my_hw.c",
            ),
            (
                DownloadLayout::Moodle,
                "Default team_assignsubmission_file/a.c",
                "name Default team|Default team|a.c",
            ),
            (
                DownloadLayout::Canvas,
                "linada_LATE_10234_9876543_2026_1_main-1.c",
                "platform 10234 linada|linada|2026_1_main-1.c",
            ),
            (
                DownloadLayout::Canvas,
                "lin_ada_late_10234_9876543_main.c",
                "platform 10234 lin_ada|lin_ada|main.c",
            ),
            (
                DownloadLayout::Canvas,
                "LATE_anon_aB3xZ_9876543_main.c",
                "name anon_aB3xZ|anon_aB3xZ|main.c",
            ),
            (
                DownloadLayout::Canvas,
                "linada_10234_text.html",
                "platform 10234 linada|linada|text.html",
            ),
            (
                DownloadLayout::Blackboard,
                "HW_1_ada_lin_attempt_2026-03-08-23-51-07_my_hw.c",
                "id ada_lin|ada_lin|my_hw.c",
            ),
            (
                DownloadLayout::Plain,
                "Dr. Lin/main.c",
                "name Dr. Lin|Dr. Lin|main.c",
            ),
            (DownloadLayout::Plain, "ada.c.txt", "name ada|ada|ada.c.txt"),
            (
                DownloadLayout::pattern(r"(?<id>\d+)-(?<name>.+)").unwrap(),
                "2021-张三.cpp",
                "id 2021|张三|2021-张三.cpp",
            ),
        ];
        for (layout, path, expected) in table {
            let parsed = layout.parse(path, false, "HW_1_").unwrap();
            assert_eq!(
                format!("{}|{}|{}", parsed.who.key, parsed.who.name, parsed.file),
                expected
            );
        }
        let paths = [
            "HW_1_ada_lin_attempt_2026-03-08-23-51-07.txt",
            "HW_1_adam_attempt_2026-03-08-23-51-07_a.c",
        ];
        assert_eq!(blackboard_title(paths.into_iter()), "HW_1_");
        assert_eq!(without_canvas_repeat("util-2.tar.gz"), "util.tar.gz");
    }
}

//! The ways that learning platforms and people name submissions, and how each is undone.

use super::identity::{Identity, PlatformId};
use super::paths::top_of;
use crate::bundle::{Format, ItemKind, is_named_as_a_compressed_tar, without_archive_extension};
use crate::language::without_txt;
use crate::text;
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// `Ada Lin_48213_assignsubmission_file/main.c`, and the older and flat forms. A team's work is
/// in `Team Red_12_…`, with the group's number, or in older versions in `Team Red-Ada Lin_48213_…`
/// for each member.
static MOODLE: Expression = LazyLock::new(|| {
    compile(&[
        r"(?s)^(?<name>[^/]*?)(?:_(?<id>[0-9]+))?",
        r"_assignsubmission_[a-z]+(?:_?/|_|$)(?<file>.*)$",
    ])
});

/// `linada_LATE_10234_9876543_main.c`. In anonymous grading the late mark comes first. A team's
/// work has the group's name, and the id of one member.
static CANVAS: Expression = LazyLock::new(|| {
    compile(&[
        r"(?s)^(?:(?<anon_late>LATE_)?anon_(?<anon>[0-9A-Za-z]+)",
        r"|(?<name>[^/]*?)(?<late>_LATE|_late)?_(?<id>[0-9]+))",
        r"_(?:(?<attempt>[0-9]+)_(?<file>.+)|(?<entry>(?:text|link)\.html))$",
    ])
});

/// `main-1.c` or `main.c-1.txt`, or the same with a UUID for the number.
static CANVAS_REPEAT: Expression = LazyLock::new(|| {
    compile(&[
        r"^(?<stem>.+?)",
        r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?<tail>\..*)$",
    ])
});

/// `HW1_b11902001_attempt_2026-03-08-23-51-07_main.c`. A receipt ends in `.txt` after the time.
static BLACKBOARD: Expression = LazyLock::new(|| {
    compile(&[
        r"(?s)^(?<start>[^/]+)_[^_/]+_(?<attempt>[0-9]{4}(?:-[0-9]{2}){5})",
        r"(?:\.txt|_(?<file>.+))$",
    ])
});

type Expression = LazyLock<Option<Regex>>;

/// How the paths in a download are made.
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

/// A path in a download, taken apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ParsedPath {
    pub who: Identity,
    /// The student's own name for the file. Empty for the student's folder, and for a receipt.
    pub file: String,
    /// Later ones sort last in natural order.
    pub attempt: String,
    /// Whether the platform marks it as late.
    pub late: bool,
}

impl DownloadLayout {
    /// In the order in which they are tried.
    pub const PLATFORMS: [Self; 3] = [Self::Moodle, Self::Blackboard, Self::Canvas];

    /// Parses `--layout`.
    pub fn named(name: &str) -> Result<Self, String> {
        let mut known = Vec::new();
        for layout in Self::PLATFORMS.into_iter().chain([Self::Plain]) {
            if layout.name().eq_ignore_ascii_case(name) {
                return Ok(layout);
            }
            known.push(layout.name().to_lowercase());
        }
        let advice = text::suggest(name, known);
        Err(format!("unknown layout `{name}`; {advice}"))
    }

    /// Parses `--pattern`.
    pub fn pattern(text: &str) -> Result<Self, String> {
        let expression = Regex::new(text).map_err(|cause| cause.to_string())?;
        let mut groups = expression.capture_names().flatten();
        if !groups.any(|name| name == "id" || name == "name") {
            return Err(
                r"it needs a group called id or name, such as '(?<id>\d+)-(?<name>[^._]+)'".into(),
            );
        }
        Ok(Self::Pattern(expression))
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

    /// None if the path does not fit this layout. `title` is what [`blackboard_title`] found.
    pub(super) fn parse(&self, path: &str, kind: ItemKind, title: &str) -> Option<ParsedPath> {
        match self {
            Self::Moodle => parse_moodle(path),
            Self::Canvas => parse_canvas(path),
            Self::Blackboard => parse_blackboard(path, title),
            Self::Plain => Some(parse_plain(path, kind)),
            Self::Pattern(expression) => parse_by_pattern(expression, path, kind),
        }
    }

    pub(super) fn fits(&self, name: &str) -> bool {
        self.parse(name, ItemKind::File, "").is_some()
    }
}

fn parse_moodle(path: &str) -> Option<ParsedPath> {
    let found = captures(&MOODLE, path)?;
    Some(ParsedPath {
        who: Identity {
            name: group(&found, "name")?,
            platform_id: group(&found, "id").map(PlatformId::Moodle),
            is_default_team: found.name("id").is_none(),
            ..Identity::default()
        },
        file: found["file"].into(),
        ..ParsedPath::default()
    })
}

fn parse_canvas(path: &str) -> Option<ParsedPath> {
    let found = captures(&CANVAS, path)?;
    let anonymous = group(&found, "anon").map(|code| format!("anon_{code}"));
    let id = group(&found, "id");
    Some(ParsedPath {
        who: Identity {
            name: group(&found, "name").or(anonymous).or(id.clone())?,
            platform_id: id.map(PlatformId::Canvas),
            ..Identity::default()
        },
        file: group(&found, "file").or(group(&found, "entry"))?,
        attempt: group(&found, "attempt").unwrap_or_default(),
        late: found.name("late").is_some() || found.name("anon_late").is_some(),
    })
}

/// The time in the name of one of Blackboard's files.
pub(super) fn blackboard_attempt(name: &str) -> Option<String> {
    group(&captures(&BLACKBOARD, name)?, "attempt")
}

fn parse_blackboard(path: &str, title: &str) -> Option<ParsedPath> {
    let found = captures(&BLACKBOARD, path)?;
    let start = &found["start"];
    let login = match start.strip_prefix(title) {
        Some(login) if !title.is_empty() => login,
        _ => start.rsplit('_').next()?,
    };
    Some(ParsedPath {
        who: Identity {
            name: login.into(),
            id: Some(login.into()),
            ..Identity::default()
        },
        file: group(&found, "file").unwrap_or_default(),
        attempt: found["attempt"].into(),
        late: false,
    })
}

/// Every path fits: its first part is the student's name.
pub fn parse_plain(path: &str, kind: ItemKind) -> ParsedPath {
    let (name, file) = match path.split_once('/') {
        Some(folder_and_file) => folder_and_file,
        None if kind == ItemKind::Folder => (path, ""),
        None => (without_extensions(path), path),
    };
    ParsedPath {
        who: Identity {
            name: name.into(),
            ..Identity::default()
        },
        file: file.into(),
        ..ParsedPath::default()
    }
}

/// `ada` for `ada.c`, `ada.c.txt`, `ada.tar.gz` and `ada.c.gz`.
pub fn without_extensions(name: &str) -> &str {
    let unpacked = without_archive_extension(name);
    let is_lone_file = matches!(Format::named(name), Some(Format::Compressed(_)))
        && !is_named_as_a_compressed_tar(name);
    if unpacked == name || is_lone_file {
        return text::split_extension(without_txt(unpacked)).0;
    }
    unpacked
}

fn parse_by_pattern(expression: &Regex, path: &str, kind: ItemKind) -> Option<ParsedPath> {
    let plain = parse_plain(path, kind);
    // Shortest first, so that a greedy group does not take in an extension or a file's name.
    let texts = [plain.who.name.as_str(), top_of(path), path];
    let found = texts.iter().find_map(|text| expression.captures(text))?;
    let id = group(&found, "id");
    Some(ParsedPath {
        who: Identity {
            name: group(&found, "name").or(id.clone())?,
            id,
            ..Identity::default()
        },
        attempt: group(&found, "attempt").unwrap_or_default(),
        file: plain.file,
        late: false,
    })
}

/// Titles and logins may both hold `_`, so the title is what all names begin with.
pub fn blackboard_title<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let mut title: Option<String> = None;
    for found in paths.filter_map(|path| captures(&BLACKBOARD, path)) {
        let start = &found["start"];
        let shared = title.get_or_insert_with(|| start.into());
        while !shared.is_empty() && !is_title_of(shared, start) {
            shared.pop();
        }
    }
    title.unwrap_or_default()
}

fn is_title_of(title: &str, name: &str) -> bool {
    title.ends_with('_') && name.starts_with(title)
}

/// Who a Blackboard receipt is for. Its first line is like `Name: Ada Lin (b11902001)`. `login` is
/// the path's, whose start may have been taken for a part of the title.
pub fn author_of_receipt(receipt: &str, login: &str) -> Option<Identity> {
    let line = receipt.lines().next()?.trim();
    let (labelled, whole_login) = line.strip_suffix(')')?.rsplit_once('(')?;
    if whole_login != login && !whole_login.ends_with(&format!("_{login}")) {
        return None;
    }
    let (_, name) = labelled.split_once([':', '：'])?;
    Some(Identity {
        name: trimmed(name)?,
        id: Some(whole_login.into()),
        ..Identity::default()
    })
}

/// Canvas saves a second `main.c` as `main-1.c`.
pub fn without_canvas_repeat(file: &str) -> String {
    match captures(&CANVAS_REPEAT, file) {
        Some(found) => format!("{}{}", &found["stem"], &found["tail"]),
        None => file.into(),
    }
}

fn compile(pieces: &[&str]) -> Option<Regex> {
    Regex::new(&pieces.concat()).ok()
}

fn captures<'a>(expression: &Expression, path: &'a str) -> Option<Captures<'a>> {
    expression.as_ref()?.captures(path)
}

fn group(found: &Captures, name: &str) -> Option<String> {
    trimmed(found.name(name)?.as_str())
}

/// None for a text that is blank.
fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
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
                "platform 48213 Ada Lin|Ada Lin|src/main.c",
            ),
            (
                DownloadLayout::Moodle,
                "Ada Lin_48213_assignsubmission_file_/main.c",
                "platform 48213 Ada Lin|Ada Lin|main.c",
            ),
            (
                DownloadLayout::Moodle,
                "王小明_7_assignsubmission_file_my_hw.c",
                "platform 7 王小明|王小明|my_hw.c",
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
            let parsed = layout.parse(path, ItemKind::File, "HW_1_").unwrap();
            assert_eq!(
                format!("{}|{}|{}", parsed.who.key(), parsed.who.name, parsed.file),
                expected
            );
        }
        let paths = [
            "HW_1_ada_lin_attempt_2026-03-08-23-51-07.txt",
            "HW_1_adam_attempt_2026-03-08-23-51-07_a.c",
        ];
        assert_eq!(blackboard_title(paths.into_iter()), "HW_1_");
        assert_eq!(without_canvas_repeat("main.c-1.txt"), "main.c.txt");
        assert_eq!(without_canvas_repeat("util-2.tar.gz"), "util.tar.gz");
    }
}

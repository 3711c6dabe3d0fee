//! The class list: a Canvas or Moodle export, or any table with a column of ids or names.

use crate::error::{Result, bail, error};
use crate::model::MIB;
use crate::{files, text};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const HEADER_WITHIN_ROWS: usize = 30;
const MAX_ROWS: usize = 100_000;

// Headers as `simplified` leaves them, best first.
#[rustfmt::skip]
const IDS: &[&str] = &[
    "studentid", "studentnumber", "studentno", "sisuserid", "sis使用者id", "sis用户id", "idnumber", "學號", "学号", "學生編號",
    "学生编号", "學生id", "学生id", "sid", "id", "userid", "sisloginid", "sis登入id", "sis登录id", "username", "login", "loginid",
    "帳號", "账号", "用户名", "使用者名稱", "email", "emailaddress", "電子郵件", "电子邮件", "電子郵件信箱", "邮箱", "identifier",
];
const NAMES: &[&str] = &[
    "fullname",
    "studentname",
    "name",
    "student",
    "姓名",
    "全名",
    "學生姓名",
    "学生姓名",
    "中文姓名",
    "學生",
    "学生",
];
const GIVEN_NAMES: &[&str] = &["firstname", "givenname", "名字", "名"];
const FAMILY_NAMES: &[&str] = &["lastname", "surname", "familyname", "姓氏", "姓"];
const MOODLE_IDS: &[&str] = &["identifier", "識別碼", "识别码"];
pub const GRADES: &[&str] = &[
    "grade", "score", "mark", "成績", "成绩", "分數", "分数", "得分", "評分", "评分",
];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RosterKind {
    Canvas,
    Moodle,
    Plain,
}

impl RosterKind {
    #[allow(dead_code, reason = "cli still prints the Debug form")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Plain => "plain",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Person {
    /// The place in `Roster::rows`.
    pub row: usize,
    pub name: String,
    /// Student number, login and address, best first.
    pub ids: Vec<String>,
    pub platform_id: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Roster {
    pub kind: RosterKind,
    pub encoding: String,
    pub header: Vec<String>,
    /// Every row below the header, cell for cell.
    pub rows: Vec<Vec<String>>,
    pub people: Vec<Person>,
    pub delimiter: u8,
    pub crlf: bool,
    pub needs_bom: bool,
}

impl Roster {
    pub fn read(path: &Path, encoding: Option<&'static encoding_rs::Encoding>) -> Result<Self> {
        Self::parse(&files::read(path, 32 * MIB)?, encoding)
            .map_err(|cause| error!("{}: {cause}", path.display()))
    }

    pub fn parse(bytes: &[u8], encoding: Option<&'static encoding_rs::Encoding>) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            bail!("this is a workbook; in Excel, choose Save As and then CSV UTF-8");
        }
        let decoded = text::decode(bytes, encoding);
        if !decoded.sure && (decoded.text.contains('\u{fffd}') || encoding.is_none()) {
            bail!(
                "it is not UTF-8, and its encoding is unclear; save it as CSV UTF-8, or give --roster-encoding big5, gbk, latin1 or the like"
            );
        }
        let content = text::clean_lines(&decoded.text);
        let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|delimiter| {
            let rows = records(&content, delimiter)
                .take(HEADER_WITHIN_ROWS)
                .enumerate();
            rows.map(move |(index, (_, row))| {
                (
                    recognised(&row),
                    std::cmp::Reverse(index),
                    delimiter == b',',
                    delimiter,
                )
            })
        });
        let Some((1.., std::cmp::Reverse(header_row), _, delimiter)) = candidates.max() else {
            bail!(
                "no row names the columns; it needs a header such as `id,name` or `學號,姓名` in its first {HEADER_WITHIN_ROWS} rows"
            );
        };
        let mut table = records(&content, delimiter).skip(header_row);
        let header = table.next().map(|(_, row)| row).unwrap_or_default();
        let (lines, rows): (Vec<u64>, Vec<_>) = table.take(MAX_ROWS + 1).unzip();
        if rows.len() > MAX_ROWS {
            bail!("it has more than {MAX_ROWS} rows; check that it is the right file");
        }
        let needs_bom = decoded.encoding != "UTF-8" || bytes.starts_with(b"\xef\xbb\xbf");
        let (crlf, encoding) = (decoded.text.contains("\r\n"), decoded.encoding.into());
        let mut roster = Self {
            kind: RosterKind::Plain,
            encoding,
            header,
            rows,
            people: Vec::new(),
            delimiter,
            crlf,
            needs_bom,
        };
        roster.find_people(&lines)?;
        Ok(roster)
    }

    /// Every name and id on the roster.
    pub fn names_and_ids(&self) -> Vec<String> {
        let mut known = Vec::new();
        for person in &self.people {
            known.extend_from_slice(&person.ids);
            known.push(person.name.clone());
        }
        known
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.columns(names).next()
    }

    fn columns<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        names
            .iter()
            .filter_map(|name| self.header.iter().position(|cell| is_called(cell, name)))
    }

    fn find_people(&mut self, lines: &[u64]) -> Result<()> {
        let moodle = self
            .column(MOODLE_IDS)
            .filter(|_| self.column(GRADES).is_some() && self.header.len() > 2);
        let has_canvas_parts = self
            .column(&["sisuserid", "sisloginid", "sis使用者id", "sis用户id"])
            .is_some()
            || self.rows.iter().take(3).any(|row| {
                row.first()
                    .is_some_and(|cell| cell.trim() == "Points Possible")
            })
            || (self.header.len() > 3
                && self.column(&["student", "學生", "学生"]) == Some(0)
                && self.column(&["section", "班別", "班别"]) == Some(2));
        let is_numeric = |column: usize| {
            self.rows
                .iter()
                .filter(|row| **row != self.header)
                .filter_map(|row| row.get(column))
                .all(|id| unwrapped(id).bytes().all(|byte| byte.is_ascii_digit()))
        };
        let canvas = self
            .column(&["id"])
            .filter(|column| has_canvas_parts && (1..=2).contains(column) && is_numeric(*column));
        self.kind = if moodle.is_some() {
            RosterKind::Moodle
        } else {
            canvas.map_or(RosterKind::Plain, |_| RosterKind::Canvas)
        };
        let platform = moodle.or(canvas);
        let id_columns: Vec<usize> = self
            .columns(IDS)
            .filter(|column| Some(*column) != platform)
            .collect();
        let name_columns = [
            self.column(NAMES),
            self.column(GIVEN_NAMES),
            self.column(FAMILY_NAMES),
        ];

        let mut seen: HashMap<String, u64> = HashMap::new();
        for (row, (cells, line)) in self.rows.iter().zip(lines).enumerate() {
            let cell = |column: Option<usize>| {
                column
                    .and_then(|column| cells.get(column))
                    .map(|cell| unwrapped(cell))
                    .unwrap_or_default()
            };
            let name = match name_columns.map(cell) {
                [full, ..] if !full.is_empty() => full,
                [_, given, family] if family.chars().any(text::is_han) => family + &given,
                [_, given, family] => format!("{given} {family}").trim().into(),
            };
            let ids: Vec<String> = id_columns
                .iter()
                .map(|column| cell(Some(*column)))
                .filter(|id| !id.is_empty())
                .collect();
            let platform_id = Some(
                cell(platform)
                    .trim_start_matches(|c: char| !c.is_ascii_digit())
                    .to_owned(),
            )
            .filter(|id| !id.is_empty());
            let is_nobody = if platform.is_some() {
                platform_id.is_none() || name == "Student, Test"
            } else {
                simplified(&(name.clone() + &ids.concat())).is_empty()
            };
            if is_nobody || *cells == self.header {
                continue;
            }
            if let Some(id) = ids
                .iter()
                .find(|id| id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok())
            {
                bail!(
                    "line {line}: Excel has cut the id down to {id}; export the list again, or format that column as text before saving"
                );
            }
            let swallows_rows = |cell: &String| {
                cell.split('\n')
                    .skip(1)
                    .any(|line| line.contains(char::from(self.delimiter)))
            };
            let mut identifying = name_columns
                .iter()
                .flatten()
                .chain(&id_columns)
                .filter_map(|column| cells.get(*column));
            if identifying.any(swallows_rows)
                || cells
                    .iter()
                    .skip(self.header.len())
                    .any(|cell| !cell.trim().is_empty())
            {
                bail!(
                    "line {line} does not fit the header's {} columns; look for a stray quote or separator",
                    self.header.len()
                );
            }
            let key = platform_id.clone().or_else(|| {
                Some(cell(id_columns.first().copied()).to_lowercase()).filter(|id| !id.is_empty())
            });
            if let Some((key, first)) =
                key.and_then(|key| Some((key.clone(), seen.insert(key, *line)?)))
            {
                bail!("lines {first} and {line} both have the id {key}; keep one of them");
            }
            self.people.push(Person {
                row,
                name,
                ids,
                platform_id,
            });
        }
        if self.people.is_empty() {
            bail!("it has no students below its header; check that it is the right file");
        }
        Ok(())
    }
}

/// Rows with their line numbers.
fn records(content: &str, delimiter: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(content.as_bytes());
    reader.into_records().flatten().map(|row| {
        (
            row.position().map_or(0, csv::Position::line),
            row.iter().map(String::from).collect(),
        )
    })
}

fn recognised(row: &[String]) -> usize {
    let known = || {
        [IDS, NAMES, GIVEN_NAMES, FAMILY_NAMES, MOODLE_IDS]
            .into_iter()
            .flatten()
    };
    row.iter()
        .take(100)
        .filter(|cell| cell.len() < 100 && known().any(|name| is_called(cell, name)))
        .count()
}

/// Also by either half of a bilingual header, such as `學號 (Student ID)`.
fn is_called(header: &str, name: &str) -> bool {
    let whole = simplified(header);
    let (ascii, other): (String, String) = whole.chars().partition(char::is_ascii);
    whole == name
        || (other == name
            && [IDS, NAMES, GRADES]
                .iter()
                .any(|names| names.contains(&ascii.as_str())))
}

/// Letters and digits alone, in lower case and half width.
pub fn simplified(text: &str) -> String {
    text.nfkc()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A cell with plain spaces, and without what spreadsheets add to a number or people use to guard one.
pub fn unwrapped(cell: &str) -> String {
    let words: Vec<&str> = cell
        .split(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let cell: String = words.join(" ").nfc().collect();
    let guarded = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    let cell = guarded
        .or(cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())))
        .unwrap_or(&cell);
    let whole = cell.strip_suffix(".0").unwrap_or(cell);
    let mut thousands = whole.split([',', '.', ' ']);
    let is_number = whole
        .chars()
        .all(|c| c.is_ascii_digit() || ",. ".contains(c))
        && thousands
            .next()
            .is_some_and(|first| first.len() <= 3 || first == whole)
        && thousands.all(|group| group.len() == 3);
    if is_number {
        whole.replace([',', '.', ' '], "")
    } else {
        cell.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(bytes: impl AsRef<[u8]>) -> Result<Vec<String>> {
        Ok(Roster::parse(bytes.as_ref(), None)?
            .people
            .iter()
            .map(|person| format!("{} {}", person.ids.join("/"), person.name))
            .collect())
    }

    #[test]
    fn a_list_reads_the_same_however_excel_saved_it() {
        let utf16: Vec<u8> = "\u{feff}學號\t姓名\r\n007\t王小明\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let saved = [
            "\u{feff}學號,姓名\r\n007,王小明\r\n".as_bytes().to_vec(),
            "sep=;\nClass list, spring;\n;\nStudent ID;Name\n\n=\"007\"; 王小明 \n;\n".into(),
            "學號 (Student ID),姓,名\n'007,王,小明".into(),
            encoding_rs::BIG5.encode("學號,姓名\r\n007,王小明").0.into(),
            encoding_rs::GBK.encode("学号,姓名\r\n007,王小明").0.into(),
            utf16,
        ];
        for bytes in saved {
            assert_eq!(
                people(&bytes),
                Ok(vec!["007 王小明".into()]),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }

    #[test]
    fn what_a_spreadsheet_adds_to_a_cell_is_undone() {
        let list = "id,name\n1234.0,Ada\u{a0}Lin\n\"11,902,001\",\"Bo\nWu\"\n---,";
        assert_eq!(
            people(list),
            Ok(vec!["1234 Ada Lin".into(), "11902001 Bo Wu".into()])
        );
    }

    #[test]
    fn a_list_with_sections_is_not_taken_for_canvas() {
        assert_eq!(
            people("name,id,section\nAda,alin,A\nBo,B001,A"),
            Ok(vec!["alin Ada".into(), "B001 Bo".into()])
        );
    }

    #[test]
    fn a_damaged_list_is_refused_with_the_cause() {
        let table = [
            ("id,name\n2.02103E+11,A", "line 2: Excel"),
            ("id,name\n1,A\n1,B", "lines 2 and 3"),
            ("id,name\n1,Lin, Ada", "line 2 does not fit"),
            ("id,name\n1,\"Ada\n2,Bo", "stray quote"),
            ("1,Ada", "no row names the columns"),
            ("PK\x03\x04", "workbook"),
        ];
        for (text, cause) in table {
            assert!(
                people(text).is_err_and(|error| error.0.contains(cause)),
                "{text}"
            );
        }
    }
}

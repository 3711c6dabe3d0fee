//! The class list: a platform's export, or any table with a column of ids or names.

use super::person::{Person, read_people};
use crate::error::{Result, error};
use crate::files;
use crate::grading::gradebook::{Export, Gradebook, RosterKind, recognise};
use crate::grading::table::{HeaderSigns, NamedColumns, SavedTable, Table, TableOptions};
use crate::model::MIB;
use crate::report::csv::Dialect;
use serde::{Deserialize, Serialize};
use std::path::Path;

const MAX_BYTES: u64 = 32 * MIB;

/// How the teacher wants a roster read.
#[derive(Clone, Copy, Default)]
pub struct RosterOptions<'a> {
    pub table: TableOptions<'a>,
    pub columns: NamedColumns<'a>,
}

/// The people of a class, with all that is needed to write their file back. Shards store this,
/// so no field may be renamed or removed without a migration.
#[derive(Serialize, Deserialize)]
pub struct Roster {
    pub kind: RosterKind,
    /// That of the file that it was read from, or the sheet of a workbook.
    pub encoding: String,
    header: Vec<String>,
    /// Every row below the header, cell for cell.
    rows: Vec<Vec<String>>,
    /// In the order of their rows. Never empty.
    pub people: Vec<Person>,
    /// What was guessed in reading it.
    #[serde(skip)]
    pub warnings: Vec<String>,
    // The file's `Dialect`.
    delimiter: u8,
    crlf: bool,
    needs_bom: bool,
}

impl Roster {
    pub fn read(path: &Path, options: RosterOptions) -> Result<Self> {
        Self::parse(&files::read(path, MAX_BYTES)?, options)
            .map_err(|cause| error!("{}: {cause}", path.display()))
    }

    pub fn parse(bytes: &[u8], options: RosterOptions) -> Result<Self> {
        let named = options.columns.headings();
        let signs = HeaderSigns {
            is_export: RosterKind::is_export,
            named: &named,
        };
        let saved = SavedTable::parse(bytes, options.table, signs)?;
        let mut warnings = Vec::from_iter(saved.warning.clone());
        let (kind, format) = recognise(saved.table());
        let mut columns = format.person_columns();
        columns.apply(saved.table(), options.columns)?;
        if kind == RosterKind::Plain && named.is_empty() {
            warnings.extend(guess_warning(&columns.guess_by_content(saved.table())?));
        }
        let people = read_people(&saved, format.as_ref(), columns)?;
        drop(format);
        Ok(Self {
            kind,
            people,
            warnings,
            encoding: saved.saved_in,
            header: saved.header,
            rows: saved.rows,
            delimiter: saved.dialect.delimiter,
            crlf: saved.dialect.crlf,
            needs_bom: saved.dialect.bom,
        })
    }

    /// The header, and the rows below it.
    pub fn cells(&self) -> (&[String], &[Vec<String>]) {
        (&self.header, &self.rows)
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

    /// This roster as a gradebook. `given` is the teacher's `--column`.
    pub fn gradebook(&self, given: Option<&str>) -> Result<Gradebook<'_>> {
        let export = Export {
            table: self.table(),
            dialect: Dialect {
                delimiter: self.delimiter,
                crlf: self.crlf,
                bom: self.needs_bom,
            },
        };
        Gradebook::new(export, given)
    }

    pub fn table(&self) -> Table<'_> {
        Table {
            header: &self.header,
            rows: &self.rows,
        }
    }
}

fn guess_warning(guesses: &[String]) -> Option<String> {
    (!guesses.is_empty()).then(|| {
        format!(
            "by what the roster's columns hold, the judge took {}; \
             --roster-id and --roster-name choose others",
            guesses.join(", and ")
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(bytes: impl AsRef<[u8]>) -> Result<Vec<String>> {
        Ok(Roster::parse(bytes.as_ref(), Default::default())?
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
    fn columns_are_found_by_their_headings_or_else_by_what_they_hold() {
        let table = [
            ("Familienname;Vorname;Matrikelnummer\nLin;Ada;70123", 0),
            ("Name;Vorname;Matr.-Nr.\nLin;Ada;70123", 0),
            ("Nom;Prénom;N° étudiant\nLin;Ada;70123", 1),
            ("Soyadı;Vorname;Nr;Kennung\nLin;Ada;1;70123", 1),
            (
                "Kurssi 2026\n\nNro\tNimi\tTunnus\tPvm\n1\tAda Lin\t70123\t2026-03-08",
                1,
            ),
            ("Tunnus,Etunimi,Sukunimi,Rooli\n70123,Ada,Lin,Student", 1),
        ];
        for (list, guesses) in table {
            assert_eq!(people(list), Ok(vec!["70123 Ada Lin".into()]), "{list}");
            let roster = Roster::parse(list.as_bytes(), Default::default()).unwrap();
            assert_eq!(roster.warnings.len(), guesses, "{list}");
        }
    }

    #[test]
    fn scores_years_and_courses_are_taken_for_neither_ids_nor_names() {
        let list = "name,no,quiz,year\nAda,1,100,2026\nBo,2,97.25,2026";
        assert_eq!(people(list).unwrap(), [" Ada", " Bo"]);
        assert_eq!(people("id,course\n1,Maths\n2,Maths").unwrap(), ["1 ", "2 "]);
    }

    #[test]
    fn a_list_with_sections_is_not_taken_for_canvas() {
        assert_eq!(
            people("name,id,section\nAda,alin,A\nBo,B001,A"),
            Ok(vec!["alin Ada".into(), "B001 Bo".into()])
        );
    }

    #[test]
    fn a_column_of_groups_gives_people_their_teams() {
        let roster = Roster::parse(
            "id,name,組別\n1,Ada,Red\n2,Bo,".as_bytes(),
            Default::default(),
        )
        .unwrap();
        let teams: Vec<_> = roster.people.iter().map(|it| it.team.as_deref()).collect();
        assert_eq!(teams, [Some("Red"), None]);
    }

    #[test]
    fn a_worksheet_is_known_by_its_shape_in_any_language() {
        let worksheet = "Tunniste;Koko nimi;Osoite;Tila;Arvosana;Enintään;Voi muuttaa;Muokattu\n\
                         Osallistuja 11;Ada Lin;ada@example.edu;x;;10,00;Kyllä;-\n\
                         Osallistuja 12;Bo Wu;;x;7,50;10,00;Ei;3. maaliskuuta 2026, 12.05\n";
        let roster = Roster::parse(worksheet.as_bytes(), Default::default()).unwrap();
        assert_eq!(roster.kind, RosterKind::Moodle);
        assert_eq!(roster.people[1].platform_id.as_deref(), Some("12"));
        assert_eq!(
            people(worksheet).unwrap(),
            ["ada@example.edu Ada Lin", " Bo Wu"]
        );
    }

    #[test]
    fn a_list_of_numbered_logins_is_no_worksheet() {
        for list in [
            "id,name,score,out of\nstu1,Ada,,10\nstu2,Bo,,10",
            "Identifier,Name,Grade\nB001,Ada,\nB002,Bo,",
        ] {
            let roster = Roster::parse(list.as_bytes(), Default::default()).unwrap();
            assert_eq!(roster.kind, RosterKind::Plain, "{list}");
        }
    }

    #[test]
    fn a_row_of_totals_is_nobody() {
        let totals = [
            ",Total,,150",
            ",,TOTAL:,150",
            "Total,,2,",
            ",合計,2 人,",
            ",共 2 人,,",
            ",,Average,75",
            ",,Max,100",
            ",Total (2),,",
        ];
        for row in totals {
            let list = format!("no,id,name,quiz\n1,B1,Ada,100\n2,B2,Bo,50\n{row}");
            assert_eq!(people(list).unwrap(), ["B1 Ada", "B2 Bo"], "{row}");
        }
    }

    #[test]
    fn a_student_who_is_called_like_a_total_is_somebody() {
        let lists = [
            "name\nMax",
            "id,name\n,Min",
            "id\ntotal01",
            "id,name\n2041,Total",
        ];
        for list in lists {
            assert_eq!(people(list).map(|it| it.len()), Ok(1), "{list}");
        }
    }

    #[test]
    fn only_canvas_has_a_test_student_and_it_is_known_in_any_language() {
        let login = "0123456789abcdef0123456789abcdef01234567";
        let canvas = format!(
            "Student,ID,SIS User ID,SIS Login ID,Section\n\"Student, Test\",1,B1,ts,A\n\
             \"Student, Test\",2,,abc,A\nTestteilnehmer,3,,{login},A"
        );
        assert_eq!(people(canvas).unwrap(), ["B1/ts Student, Test"]);
        let moodle = "Identifier,Full name,Grade\nParticipant 1,\"Student, Test\",";
        assert_eq!(people(moodle).unwrap(), [" Student, Test"]);
    }

    #[test]
    fn a_damaged_list_is_refused_with_the_cause() {
        let table = [
            ("id,name\n2.02103E+11,A", "line 2: Excel"),
            ("Student,ID,SIS User ID\nA,1,\nB,1.2E+17,", "line 3: Excel"),
            ("id,name\n1,A\n1,B", "lines 2 and 3"),
            ("id,name\n1,Lin, Ada", "line 2 does not fit"),
            ("id,name\n1,\"Ada\n2,Bo", "stray quote"),
            ("1,Ada", "no row names the columns"),
            ("70123,Ada\n70124,Bo", "no row names the columns"),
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

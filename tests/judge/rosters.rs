//! A roster may be a workbook, and its columns may be named.

use crate::support::*;

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each sheet is a name and rows of cells between `|`. A cell `#7` is a number, `0#7` one that
/// shows seven digits, and `^` is merged with the one above it.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut listed, mut related, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, rows)) in sheets.iter().enumerate() {
        let state = if *name == "hidden" {
            "hidden"
        } else {
            "visible"
        };
        listed += &format!(r#"<sheet name="{name}" state="{state}" sheetId="{id}" r:id="r{id}"/>"#);
        related += &format!(
            r#"<Relationship Id="r{id}" Type="{RELATIONS}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        parts.push((format!("xl/worksheets/{id}.xml"), sheet(rows)));
    }
    let book = format!(
        r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#
    );
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;
    let root = format!(
        r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    for (name, relations) in [
        ("_rels/.rels", root),
        ("xl/_rels/workbook.xml.rels", related),
    ] {
        parts.push((
            name.into(),
            format!("<Relationships>{relations}</Relationships>"),
        ));
    }
    parts.push(("xl/workbook.xml".into(), book));
    parts.push(("xl/styles.xml".into(), styles.into()));
    zip(&parts)
}

fn sheet(rows: &str) -> String {
    let (mut data, mut merged) = (String::new(), String::new());
    for (row, cells) in (1..).zip(rows.lines()) {
        data += &format!(r#"<row r="{row}">"#);
        for (column, cell) in ('A'..).zip(cells.split('|')) {
            let at = format!("{column}{row}");
            if let Some((zeros, number)) = cell.split_once('#') {
                data += &format!(r#"<c r="{at}" s="{}"><v>{number}</v></c>"#, zeros.len());
            } else if cell == "^" {
                merged += &format!(r#"<mergeCell ref="{column}{}:{at}"/>"#, row - 1);
            } else {
                data += &format!(r#"<c r="{at}" t="inlineStr"><is><t>{cell}</t></is></c>"#);
            }
        }
        data += "</row>";
    }
    format!("<worksheet><sheetData>{data}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

fn grade(roster: impl AsRef<[u8]>, handed_in: &[&str], flags: &str) -> (Desk, Ran) {
    let desk = Desk::with_case("1\n", "1\n");
    desk.write("roster", roster);
    for name in handed_in {
        desk.write(&format!("class/{name}/m.c"), ECHO);
    }
    let ran = desk.judge(&format!(
        "grade class --cases t --out out --roster roster {flags}"
    ));
    (desk, ran)
}

#[test]
fn a_workbook_keeps_its_ids_as_excel_shows_them() {
    let list = "程序设计 点名册\n\n序号|学号|姓名|平时|成绩\n#1|#2.02103001001E+11|张三|#8.1999999999999993\n\
                #2|0#71234|李四\n#3|0071235|王五";
    let roster = workbook(&[("说明", "请勿修改"), ("hidden", "id\n1"), ("1班", list)]);
    let (desk, ran) = grade(roster, &["202103001001", "0071234"], "");
    ran.exits(0)
        .says("in the sheet `1班`")
        .never_says("--roster-sheet");
    assert_eq!(
        desk.read("out/gradebook.csv"),
        "\u{feff}序号,学号,姓名,平时,成绩\r\n1,202103001001,张三,8.2,100\r\n\
         2,0071234,李四,,100\r\n3,0071235,王五,,\r\n"
    );
}

#[test]
fn of_several_lists_the_first_is_taken_and_that_is_said() {
    let roster = workbook(&[("A", "id|name\nB1|Ada"), ("B", "id|name\nB2|Bo")]);
    let (_, first) = grade(&roster, &["Ada"], "");
    first
        .exits(0)
        .says("the roster is the sheet `A`, and not `B`");
    let (desk, chosen) = grade(&roster, &["Bo"], "--roster-sheet b");
    chosen.exits(0);
    assert!(desk.read("out/gradebook.csv").contains("B2,Bo,100"));
    let (_, missing) = grade(&roster, &["Bo"], "--roster-sheet C");
    missing.exits(2).says("no sheet `C`");
}

#[test]
fn a_merged_cell_names_the_team_of_each_row() {
    let roster = workbook(&[("A", "name|team\nAda|Red\nBo|^\nCy|Blue")]);
    let (desk, _) = grade(roster, &["Red"], "");
    assert!(
        desk.read("out/gradebook.csv")
            .contains("Bo,Red,100\r\nCy,Blue,\r")
    );
}

#[test]
fn a_workbook_that_has_lost_something_is_refused() {
    let rounded = workbook(&[("A", "id|name\n#1.10101200001011E+17|Ada")]);
    let table = [
        (&rounded[..], "line 2: Excel has cut the id"),
        (&rounded[..200], "no Excel workbook that can be read"),
        (b"\xd0\xcf\x11\xe0", "without a password"),
    ];
    for (roster, cause) in table {
        grade(roster, &["Ada"], "").1.exits(2).says(cause);
    }
}

#[test]
fn a_guess_at_the_columns_is_said_and_the_teacher_can_name_them() {
    let roster = "Puhelin;Sukunimi;Etunimi;Tunnus\n5550101;Lin;Ada;a1\n5550102;Wu;Bo;b2\n";
    let (_, guessed) = grade(roster, &["Ada Lin"], "");
    let guess = "took `Puhelin` for the ids, and `Sukunimi` and `Etunimi` for the names";
    guessed.exits(0).says(guess);
    let flags = "--roster-id tunnus --roster-name Etunimi --roster-name Sukunimi";
    let (desk, named) = grade(roster, &["b2"], flags);
    named.exits(0).never_says("took");
    assert!(desk.read("out/grades.csv").contains("Bo Wu,b2"));
    let (_, mistyped) = grade(roster, &["b2"], "--roster-id Tunus");
    mistyped.exits(2).says("no column `Tunus`").says("Tunnus");
}

#[test]
fn of_two_columns_that_may_say_who_a_row_is_the_teacher_chooses() {
    let roster = "Reviewer,Kod,Osoba\n20231002,20231001,Ada Lin\n20231001,20231002,Bob Wu\n";
    let (_, refused) = grade(roster, &["20231001"], "");
    refused
        .exits(2)
        .says("`Reviewer` and `Kod`")
        .says("--roster-id");
    let (desk, named) = grade(roster, &["20231001"], "--roster-id Kod --roster-name Osoba");
    named.exits(0);
    assert!(desk.read("out/grades.csv").contains("Ada Lin,20231001"));

    let partners = "Para,Osoba,Kod\nBob Wu,Ada Lin,20231001\nAda Lin,Bob Wu,20231002\n";
    let (_, refused) = grade(partners, &["Ada Lin"], "");
    refused
        .exits(2)
        .says("`Para` and `Osoba`")
        .says("--roster-name");
    let twice = "Kod,Konto,Osoba\n20231001,20231001,Ada Lin\n20231002,20231002,Bob Wu\n";
    grade(twice, &["20231001"], "").1.exits(0);
}

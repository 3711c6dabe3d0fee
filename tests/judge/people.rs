//! Whose work it is: teams, names that disagree, and the teacher's word.

use crate::support::*;
use std::collections::BTreeMap;
use std::fs::File;

const WRONG: &str = "int main(void) { return 1 - 1; }";
const GRADE: &str = "grade class --cases t --out out --json -";

const WORKSHEET: &str = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 11,Ada Lin,Submitted,Team Red,,100.00
Participant 12,Bo Wu,Submitted,Team Blue,,100.00
Participant 13,Cy Ho,Submitted,Team Red,,100.00
Participant 14,Di Ma,Submitted,Team Blue,,100.00
";
const RED: (&str, &str) = ("Team Red_12_assignsubmission_file/main.c", ECHO);
const BLUE: (&str, &str) = ("Team Blue_13_assignsubmission_file/main.c", WRONG);
const BY_TEAM: [&str; 4] = ["Ada Lin AC 100", "Bo Wu WA 0", "Cy Ho AC 100", "Di Ma WA 0"];

const CANVAS: &str = "\
Student,ID,SIS User ID,Section,out (5)
    Points Possible,,,,10
\"Lin, Ada\",103,B01,A,
\"Wu, Bo\",104,B02,A,
";

fn class(roster: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_case("1", "1");
    desk.write("roster.csv", roster).write_all("class", files);
    desk
}

fn grade(desk: &Desk) -> Ran {
    desk.judge(&format!("{GRADE} --roster roster.csv"))
}

/// Writes one override for each set of keys.
fn decide(desk: &Desk, overrides: &[&str]) {
    let entries = overrides.iter();
    let entries = entries.map(|keys| format!("[[override]]\nreason = 'Asked'\n{keys}\n"));
    desk.write("decisions.toml", String::from_iter(entries));
}

fn grade_as_decided(desk: &Desk) -> Ran {
    desk.judge(&format!(
        "{GRADE} --roster roster.csv --overrides decisions.toml"
    ))
}

/// Each letter, by the name and number of its folder.
fn moodle_feedback(desk: &Desk, out: &str) -> BTreeMap<String, String> {
    let file = File::open(desk.path(&format!("{out}/moodle-feedback.zip"))).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut letters = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive.by_index(place).unwrap();
        let name = entry.enclosed_name().unwrap().display().to_string();
        let folder = name.strip_suffix("_assignsubmission_file_/feedback.txt");
        letters.insert(
            folder.unwrap().into(),
            std::io::read_to_string(entry).unwrap(),
        );
    }
    letters
}

fn folders(letters: &BTreeMap<String, String>) -> Vec<&str> {
    letters.keys().map(String::as_str).collect()
}

#[test]
fn a_near_match_is_offered_and_never_taken() {
    let roster = "id,name,email\nB01,Ada Lin,ada@example.edu\nB02,David Wu,david@example.edu\n";
    let desk = class(roster, &[("Ada Lin/a.c", ECHO), ("David Chen/a.c", ECHO)]);
    let ran = grade(&desk);
    ran.exits(1).says("is like David Wu (B02)");
    assert_eq!(
        ran.class(),
        [
            "Ada Lin AC 100",
            "David Wu MISSING null",
            "David Chen AC 100"
        ]
    );

    decide(&desk, &["student = 'David Chen'\nroster = []"]);
    assert_eq!(grade_as_decided(&desk).exits(0).class(), ran.class());
}

#[test]
fn a_moodle_team_shares_its_grade_and_one_feedback_file() {
    let roster = format!("{WORKSHEET}Participant 15,Ed Cole,No submission,Team Green,,100.00\n");
    let desk = class(&roster, &[RED, BLUE]);
    assert_eq!(grade(&desk).exits(0).class()[..4], BY_TEAM);
    let letters = moodle_feedback(&desk, "out");
    assert_eq!(folders(&letters), ["Team Blue_13", "Team Red_12"]);
    assert!(letters["Team Red_12"].contains("for Team Red\nTotal: 100 of 100"));
}

#[test]
fn a_teams_letter_shows_decisions_about_the_team_and_none_about_one_member() {
    let desk = class(WORKSHEET, &[RED, BLUE]);
    let overrides = [
        "student = 'Ada Lin'\nlate_penalty = 30",
        "student = 'team blue'\nscore = 40",
    ];
    decide(&desk, &overrides);
    assert_eq!(
        grade_as_decided(&desk).exits(0).class(),
        [
            "Ada Lin AC 70",
            "Bo Wu WA 40",
            "Cy Ho AC 100",
            "Di Ma WA 40"
        ]
    );
    let letters = moodle_feedback(&desk, "out");
    assert!(letters["Team Blue_13"].contains("score set to 40: Asked"));
    let red = &letters["Team Red_12"];
    assert!(red.contains("100 of 100 points"), "{red}");
    assert!(!red.contains("70") && !red.contains("Asked"), "{red}");
}

#[test]
fn a_team_that_shards_have_parted_still_gets_one_file() {
    let desk = class(WORKSHEET, &[RED, BLUE]);
    for part in 1..=3 {
        let line =
            format!("grade class --cases t --roster roster.csv --shard {part}/3 --out s{part}");
        desk.judge(&line).exits(0);
    }
    desk.judge("merge s1 s2 s3 --out merged/out").exits(0);
    grade(&desk).exits(0);
    assert_eq!(
        moodle_feedback(&desk, "merged/out"),
        moodle_feedback(&desk, "out")
    );
}

#[test]
fn an_older_moodle_has_a_folder_and_a_feedback_file_for_each_member() {
    let files = [
        ("Team Red-Ada Lin_11_assignsubmission_file_/main.c", ECHO),
        ("Team Blue-Bo Wu_12_assignsubmission_file_/main.c", WRONG),
        ("Team Red-Cy Ho_13_assignsubmission_file_/main.c", ECHO),
        ("Team Blue-Di Ma_14_assignsubmission_file_/main.c", WRONG),
    ];
    let desk = class(WORKSHEET, &files);
    assert_eq!(grade(&desk).exits(0).class(), BY_TEAM);
    assert_eq!(
        folders(&moodle_feedback(&desk, "out")),
        ["Ada Lin_11", "Bo Wu_12", "Cy Ho_13", "Di Ma_14"]
    );
}

#[test]
fn a_number_whose_name_disagrees_waits_for_the_teacher() {
    let without_groups = WORKSHEET.replace("Group,", "").replace("Team Red,", "");
    let desk = class(&without_groups.replace("Team Blue,", ""), &[RED]);
    let ran = grade(&desk);
    ran.exits(1).says("Team Red  could be Bo Wu (12)");
    assert_eq!(ran.class()[1], "Bo Wu UNCLEAR null");

    decide(&desk, &["student = 'Team Red'\nroster = ['Ada Lin', 13]"]);
    assert_eq!(
        grade_as_decided(&desk).exits(0).class()[..3],
        ["Ada Lin AC 100", "Bo Wu MISSING null", "Cy Ho AC 100"]
    );
    assert_eq!(folders(&moodle_feedback(&desk, "out")), ["Team Red_12"]);
}

#[test]
fn the_work_of_moodles_default_team_is_in_doubt() {
    let roster = WORKSHEET.replace("Team Blue", "Default team");
    let desk = class(
        &roster,
        &[RED, ("Default team_assignsubmission_file/a.c", WRONG)],
    );
    let ran = grade(&desk);
    ran.exits(1)
        .says("Bo Wu, Di Ma  WA t: it is the work of Default team");
    assert_eq!(ran.class(), BY_TEAM);
    assert_eq!(folders(&moodle_feedback(&desk, "out")), ["Team Red_12"]);
}

#[test]
fn a_partner_who_is_given_work_keeps_their_own_feedback_file() {
    let roster = "Identifier,Full name,Grade,Maximum grade\n\
                  Participant 1,Ada,,10\nParticipant 2,Bo,,10\n";
    let desk = class(roster, &[("Ada_1_assignsubmission_file/a.c", ECHO)]);
    decide(&desk, &["student = 'Ada'\nroster = ['Ada', 'Bo']"]);
    let ran = grade_as_decided(&desk);
    assert_eq!(ran.exits(0).class(), ["Ada AC 100", "Bo AC 100"]);
    assert_eq!(folders(&moodle_feedback(&desk, "out")), ["Ada_1", "Bo_2"]);
}

#[test]
fn canvas_group_work_is_pointed_out_and_can_be_given_to_all() {
    let desk = class(CANVAS, &[("teamred_103_9001_main.c", ECHO)]);
    let ran = grade(&desk);
    ran.exits(1).says("the name teamred, as a group's work has");
    assert_eq!(ran.class(), ["Lin, Ada AC 100", "Wu, Bo MISSING null"]);

    for work in ["'teamred'", "103", "'B01'", "'Lin, Ada'"] {
        decide(
            &desk,
            &[&format!("student = {work}\nroster = ['103', '104']")],
        );
        let ran = grade_as_decided(&desk);
        assert_eq!(ran.exits(0).class(), ["Lin, Ada AC 100", "Wu, Bo AC 100"]);
    }
    decide(&desk, &["student = 'B01'\naccept = true"]);
    grade_as_decided(&desk).exits(0);
}

#[test]
fn a_canvas_class_that_is_half_missing_may_have_worked_in_groups() {
    let desk = class(CANVAS, &[("linada_103_9001_main.c", ECHO)]);
    grade(&desk)
        .exits(0)
        .says("Canvas exports a group's work under one member");
}

#[test]
fn a_roster_override_that_moves_no_work_is_an_error() {
    let desk = class(
        "id,name\n103,Ada\n104,Bo\n",
        &[("Ada/a.c", ECHO), ("Bo/a.c", ECHO)],
    );
    decide(&desk, &["student = 'Nobody At All'\nroster = '103'"]);
    let ran = grade_as_decided(&desk);
    ran.exits(2)
        .says("decisions.toml:3: no work was handed in as `Nobody At All`");

    decide(&desk, &["student = 'Ada'\nroster = 'Bo'"]);
    let ran = desk.judge(&format!("{GRADE} --overrides decisions.toml"));
    ran.exits(2).says("grade with --roster");
}

#[test]
fn two_names_with_one_id_are_in_doubt() {
    let desk = class(
        "",
        &[
            ("20-Ada-v1.c", ECHO),
            ("20-Bo-v2.c", WRONG),
            ("21-Cy-v1.c", ECHO),
        ],
    );
    let ran = desk.judge(&format!(
        r"{GRADE} --pattern '(?<id>\d+)-(?<name>\w+)-v(?<attempt>\d)'"
    ));
    ran.exits(1).says("came under several names (Ada, Bo)");
}

#[test]
fn a_blackboard_receipt_restores_a_login_that_was_taken_for_the_title() {
    let files = [
        ("HW1_ada_lin_attempt_2026-03-08-23-51-07_main.c", ECHO),
        (
            "HW1_ada_lin_attempt_2026-03-08-23-51-07.txt",
            "Name: Ada Lin (ada_lin)",
        ),
    ];
    let desk = class("username,name\nada_lin,Ada Lin\nlin,Bo Lin\n", &files);
    assert_eq!(
        grade(&desk).exits(0).class(),
        ["Ada Lin AC 100", "Bo Lin MISSING null"]
    );
}

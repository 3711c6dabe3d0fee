//! Who gets which work.

use super::enrolment::{Placements, enrol};
use super::member::Member;
use super::roster::Roster;
use crate::error::Result;
use crate::grading::download::{Contents, Identity, PlatformId, Work};
use crate::model::{Unclear, Unplaced};

const CLASS: &str = "\
id,name,email
B11902001,Ada Lin,alin@example.edu
B11902002,Jose Garcia,
B11902003,王小明,
B11902004,王小,
0071234,\"Wu, Bo\",
";
const NAMESAKES: &str = "id,name\nB001,Ada Lin\nB002,Ada Lin\n";
const MOODLE: &str = "\
Identifier,Full name,Grade
Participant 11,Ada Lin,
Participant 12,Ada Lin,
";
const CANVAS: &str = "\
Student,ID,SIS User ID
\"Lin, Ada\",11,B001
\"Lin, Ada\",12,B002
";

/// A teacher who has decided nothing. The `roster` override is tested beside the overrides.
struct NoPlacements;

impl Placements for NoPlacements {
    fn owner(&self, _: &[&str], _: &[Member]) -> Result<Option<usize>> {
        Ok(None)
    }
}

fn named(name: &str) -> Identity {
    Identity {
        name: name.into(),
        ..Identity::default()
    }
}

fn on_moodle(name: &str, number: &str) -> Identity {
    Identity {
        platform_id: Some(PlatformId::Moodle(number.into())),
        ..named(name)
    }
}

fn on_canvas(name: &str, number: &str) -> Identity {
    Identity {
        platform_id: Some(PlatformId::Canvas(number.into())),
        ..named(name)
    }
}

/// Work with one file, called like its author, so that it can be followed.
fn work(who: Identity) -> Work {
    let contents = Contents {
        others: vec![who.name.clone()],
        ..Contents::default()
    };
    Work { who, contents }
}

/// The class, in a grading of the problem `sum`.
fn class(roster: Option<&str>, authors: impl IntoIterator<Item = Identity>) -> Vec<Member> {
    let roster = roster.map(|text| Roster::parse(text.as_bytes(), None).unwrap());
    let works = authors.into_iter().map(work).collect();
    enrol(works, roster.as_ref(), &NoPlacements, &|word| word == "sum").unwrap()
}

/// The id of the person who gets a lone work, or why nobody does.
fn owner(roster: &str, who: Identity) -> Result<String, Unplaced> {
    let mut members = class(Some(roster), [who]);
    members.retain(|member| member.contents.is_some());
    assert_eq!(members.len(), 1);
    let student = members.remove(0).student;
    match student.question {
        Some(question) => Err(question),
        None => Ok(student.id.unwrap()),
    }
}

#[track_caller]
fn assert_all_go_to(id: &str, labels: &[&str]) {
    for label in labels {
        assert_eq!(owner(CLASS, named(label)), Ok(id.into()), "{label}");
    }
}

fn could_be(people: &[&str]) -> Result<String, Unplaced> {
    let people = people.iter().map(ToString::to_string);
    Err(Unplaced::CouldBe(people.collect()))
}

fn names(members: &[Member]) -> Vec<&str> {
    members.iter().map(|it| it.student.name.as_str()).collect()
}

#[test]
fn an_id_is_found_in_any_case_or_width_and_among_other_words() {
    let labels = ["B11902001", "b11902001", "Ｂ11902001", "hw1_B11902001"];
    assert_all_go_to("B11902001", &labels);
}

#[test]
fn an_address_or_its_login_is_an_id() {
    assert_all_go_to("B11902001", &["alin@example.edu", "alin"]);
}

#[test]
fn leading_zeros_do_not_matter() {
    assert_all_go_to("0071234", &["71234", "00071234", "lab_71234"]);
}

#[test]
fn an_id_within_a_longer_one_is_not_that_id() {
    for label in ["B119020011", "B1190200"] {
        assert_eq!(owner(CLASS, named(label)), Err(Unplaced::NotOnRoster));
    }
}

#[test]
fn a_short_number_in_a_name_is_not_an_id() {
    let roster = "id,name\n1,Ada Lin\n2,Bo Wu\n";
    assert_eq!(owner(roster, named("Bo Wu hw_1")), Ok("2".into()));
}

#[test]
fn a_name_is_found_in_either_order() {
    assert_all_go_to("B11902001", &["Ada Lin", "Lin, Ada", "lin_ada", "linada"]);
    assert_all_go_to("0071234", &["Bo Wu", "wubo"]);
}

#[test]
fn a_name_may_come_with_words_for_the_homework() {
    assert_all_go_to("B11902001", &["Ada Lin final", "hw1-ada-lin", "sum_AdaLin"]);
}

#[test]
fn a_chinese_name_is_found_whole() {
    let labels = ["王小明", "王 小明", "B11902003王小明", "王小明_作業1"];
    assert_all_go_to("B11902003", &labels);
    assert_all_go_to("B11902004", &["王小"]);
    assert_eq!(owner(CLASS, named("王小華")), Err(Unplaced::NotOnRoster));
}

#[test]
fn a_name_within_a_longer_one_is_only_offered() {
    assert_eq!(
        owner(CLASS, named("Maria Jose Garcia")),
        could_be(&["Jose Garcia (B11902002)"])
    );
}

#[test]
fn a_name_with_an_unknown_number_is_only_offered() {
    assert_eq!(
        owner(CLASS, named("B99999999 Ada Lin")),
        could_be(&["Ada Lin (B11902001)"])
    );
}

#[test]
fn one_persons_name_with_anothers_id_is_offered_to_both() {
    assert_eq!(
        owner(CLASS, named("B11902002 Ada Lin")),
        could_be(&["Ada Lin (B11902001)", "Jose Garcia (B11902002)"])
    );
}

#[test]
fn only_an_id_tells_namesakes_apart() {
    assert_eq!(
        owner(NAMESAKES, named("Ada Lin")),
        could_be(&["Ada Lin (B001)", "Ada Lin (B002)"])
    );
    assert_eq!(owner(NAMESAKES, named("Ada Lin B002")), Ok("B002".into()));
}

#[test]
fn a_platforms_own_number_tells_namesakes_apart() {
    assert_eq!(owner(MOODLE, on_moodle("Ada Lin", "12")), Ok("12".into()));
    assert_eq!(owner(CANVAS, on_canvas("linada", "12")), Ok("B002".into()));
}

#[test]
fn a_platforms_number_is_not_a_student_number() {
    let roster = "id,name\n101,Ada Lin\n102,Bo Wu\n";
    assert_eq!(owner(roster, on_moodle("Bo Wu", "101")), Ok("102".into()));
}

#[test]
fn two_accounts_of_one_name_are_two_people() {
    let accounts = [on_moodle("Ada Lin", "11"), on_moodle("Ada Lin", "12")];
    let members = class(Some("name\nAda Lin\n"), accounts);
    assert_eq!(names(&members), ["Ada Lin", "Ada Lin (11)", "Ada Lin (12)"]);
    assert!(members[0].contents.is_none());
}

#[test]
fn work_under_two_of_a_persons_names_is_joined() {
    let members = class(Some(CLASS), [named("B11902001"), named("Ada Lin")]);
    let contents = members[0].contents.as_ref().unwrap();
    assert_eq!(contents.others, ["Ada Lin", "B11902001"]);
}

#[test]
fn whoever_may_own_unplaced_work_is_in_doubt_and_nobody_else() {
    let members = class(Some(CLASS), [named("Maria Jose Garcia")]);
    let handed_in_as = "Maria Jose Garcia".into();
    let doubt = Unclear::MayOwnOtherWork { handed_in_as };
    assert_eq!(members[1].doubt, Some(doubt));
    assert_eq!(members.iter().filter(|it| it.doubt.is_some()).count(), 1);
}

#[test]
fn the_roster_comes_first_and_then_the_rest_by_name() {
    let roster = "name\nZoe\nAda\n";
    let members = class(Some(roster), ["s10", "Ada", "s9"].map(named));
    assert_eq!(names(&members), ["Zoe", "Ada", "s9", "s10"]);
}

#[test]
fn without_a_roster_nobody_is_in_question_and_file_names_differ_on_windows() {
    let members = class(None, ["Ada", "ada"].map(named));
    assert!(members.iter().all(|it| it.student.question.is_none()));
    assert_eq!(members[0].student.file_name, "Ada");
    assert_eq!(members[1].student.file_name, "ada (2)");
}

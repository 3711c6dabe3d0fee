//! Who gets which work.

use super::enrolment::enrol;
use super::member::Member;
use super::placement::{Placement, Placements, Unjoined};
use super::roster::Roster;
use crate::error::Result;
use crate::grading::download::{Contents, Identity, PlatformId, Work};
use crate::model::{OwnerDoubt, Unclear, Unplaced};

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
const MOODLE_TEAMS: &str = "\
Identifier,Full name,Group,Grade
Participant 11,Ada Lin,Team Red,
Participant 12,Bo Wu,Team Blue,
Participant 13,Cy Ho,Team Red,
";
const LOGINS: &str = "\
id,name,email
B01,Ada Lin,ada@example.edu
B02,David Wu,david@example.edu
B03,Chen Ta-Wei,twchen@example.edu
";

/// A teacher who has decided nothing. The `roster` override is tested beside the overrides.
struct NoPlacements;

impl Placements for NoPlacements {
    fn place(&self, class: &Unjoined) -> Result<Vec<Option<Placement>>> {
        Ok(vec![None; class.works.members.len()])
    }
}

pub fn named(name: &str) -> Identity {
    Identity {
        name: name.into(),
        ..Identity::default()
    }
}

pub fn on_moodle(name: &str, number: &str) -> Identity {
    Identity {
        platform_id: Some(PlatformId::Moodle(number.into())),
        ..named(name)
    }
}

pub fn on_canvas(name: &str, number: &str) -> Identity {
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
    let roster = roster.map(|text| Roster::parse(text.as_bytes(), Default::default()).unwrap());
    enrolled(roster.as_ref(), authors)
}

pub fn enrolled(
    roster: Option<&Roster>,
    authors: impl IntoIterator<Item = Identity>,
) -> Vec<Member> {
    let works = authors.into_iter().map(work).collect();
    enrol(works, roster, &NoPlacements, &|word| word == "sum").unwrap()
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

/// Whether the work goes to nobody, and `person` is offered as a near match.
fn is_like(roster: &str, label: &str, person: &str) -> bool {
    let owner = owner(roster, named(label));
    matches!(owner, Err(Unplaced::Resembles(people)) if people.iter().any(|it| it == person))
}

/// `name: work` for each person on the roster who has some.
fn credits(roster: &str, authors: impl IntoIterator<Item = Identity>) -> Vec<String> {
    let mut credits = Vec::new();
    for member in class(Some(roster), authors) {
        if let (Some(_), Some(contents)) = (member.student.roster_row, member.contents) {
            credits.push(format!(
                "{}: {}",
                member.student.name,
                contents.others.join(", ")
            ));
        }
    }
    credits
}

/// Who would be `UNCLEAR` in place of `MISSING`.
fn unclear(roster: &str, labels: &[&str]) -> Vec<String> {
    let mut members = class(Some(roster), labels.iter().map(|it| named(it)));
    members.retain(|member| member.if_missing.is_some());
    members.into_iter().map(|it| it.student.name).collect()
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
        assert!(is_like(CLASS, label, "Ada Lin (B11902001)"), "{label}");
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
    let labels = [
        "王小明",
        "王 小明",
        "B11902003王小明",
        "王小明_作業1",
        "王小明作業",
    ];
    assert_all_go_to("B11902003", &labels);
    assert_all_go_to("B11902004", &["王小"]);
    assert!(is_like(CLASS, "王小華", "王小明 (B11902003)"));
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
    assert_eq!(members[1].if_missing, Some(doubt));
    let in_doubt = members.iter().filter(|it| it.if_missing.is_some());
    assert_eq!(in_doubt.count(), 1);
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

#[test]
fn a_word_of_a_name_is_not_an_id() {
    for label in ["David Chen", "david_chen", "David", "Chen David hw1"] {
        assert!(is_like(LOGINS, label, "David Wu (B02)"), "{label}");
    }
    assert_eq!(owner(LOGINS, named("david_hw1")), Ok("B02".into()));
    assert_eq!(owner(LOGINS, named("hw1_twchen")), Ok("B03".into()));
    let two_davids = format!("{LOGINS}B04,David Ho,dho@example.edu");
    assert!(owner(&two_davids, named("david")).is_err());
    assert_eq!(owner(&two_davids, named("David Ho")), Ok("B04".into()));
}

#[test]
fn a_stranger_is_like_nobody() {
    assert_eq!(owner(CLASS, named("Zed Quist")), Err(Unplaced::NotOnRoster));
}

#[test]
fn names_that_only_run_together_alike_are_two_names() {
    assert!(owner(CLASS, named("Li Nada")).is_err());
    assert!(owner("name,id\nLina,1", named("Li Na")).is_err());
    assert_eq!(owner(LOGINS, named("Tawei Chen")), Ok("B03".into()));
}

#[test]
fn an_accent_counts_however_it_is_encoded() {
    let roster = "id,name\n1,José Ruiz\n2,Jose Ruiz\n";
    assert_eq!(owner(roster, named("Jose\u{301} Ruiz")), Ok("1".into()));
}

#[test]
fn an_id_beside_a_strangers_name_is_only_offered() {
    for label in [
        "B11902001 Zed Quist",
        "B11902001_ada_quist",
        "B11902001 Garcia",
    ] {
        assert_eq!(
            owner(CLASS, named(label)),
            could_be(&["Ada Lin (B11902001)"]),
            "{label}"
        );
    }
    assert_eq!(
        owner(CLASS, named("B11902003李大同")),
        could_be(&["王小明 (B11902003)"])
    );
    assert!(owner("id,name\n101,Ada Lin", named("room 101")).is_err());
}

#[test]
fn an_id_may_come_with_a_part_of_the_name_or_with_the_programs() {
    let labels = [
        "B11902001_ada",
        "B11902001_sudoku",
        "B11902001 my solution v2",
        "B-11902001",
    ];
    assert_all_go_to("B11902001", &labels);
    assert_all_go_to("B11902003", &["B11902003小明", "B11902003_數獨"]);
    let labels = ["B01_binary_search", "B02_binary_search"];
    assert_eq!(credits(LOGINS, labels.map(named)).len(), 2);
}

#[test]
fn a_name_with_a_short_unknown_id_is_only_offered() {
    assert_eq!(
        owner(LOGINS, named("Ada Lin B09")),
        could_be(&["Ada Lin (B01)"])
    );
}

#[test]
fn work_that_names_two_people_is_offered_to_both() {
    for label in ["B01_B02", "Ada Lin B01 B02", "B01 Ada Lin David Wu"] {
        let both = could_be(&["Ada Lin (B01)", "David Wu (B02)"]);
        assert_eq!(owner(LOGINS, named(label)), both, "{label}");
    }
}

#[test]
fn whoever_has_work_and_may_own_more_is_in_doubt() {
    let members = class(Some(CLASS), ["B11902002", "Maria Jose Garcia"].map(named));
    let handed_in_as = "Maria Jose Garcia".into();
    assert_eq!(
        members[1].owner_doubts,
        [OwnerDoubt::MayOwnMore { handed_in_as }]
    );
}

#[test]
fn another_platforms_number_parts_namesakes_only_if_the_class_bears_it_out() {
    let roster = "id,name\n11,Ada Lin\n12,Ada Lin\n13,Bo Wu\n";
    let with_bo_as = |number| [on_moodle("Ada Lin", "12"), on_moodle("Bo Wu", number)];
    assert_eq!(
        credits(roster, with_bo_as("13")),
        ["Ada Lin (12): Ada Lin", "Bo Wu: Bo Wu"]
    );
    assert_eq!(credits(roster, with_bo_as("14")), ["Bo Wu: Bo Wu"]);
}

#[test]
fn an_accounts_number_counts_only_if_the_name_agrees() {
    for name in ["Team Red", "Ada Chen", "Ada"] {
        assert_eq!(
            owner(MOODLE, on_moodle(name, "12")),
            could_be(&["Ada Lin (12)"]),
            "{name}"
        );
    }
    for name in [
        "Lin Ada",
        "Ada M. Lin",
        "Adá Lin",
        "Team Red-Ada Lin",
        "Participant",
    ] {
        assert_eq!(
            owner(MOODLE, on_moodle(name, "12")),
            Ok("12".into()),
            "{name}"
        );
    }
    let anonymous = ["11", "12"].map(|number| on_moodle("Teilnehmerin", number));
    assert_eq!(credits(MOODLE, anonymous).len(), 2);
}

#[test]
fn a_moodle_teams_work_goes_to_its_members_whatever_its_number() {
    let red = ["Ada Lin: Team Red", "Cy Ho: Team Red"];
    assert_eq!(credits(MOODLE_TEAMS, [on_moodle("Team Red", "12")]), red);
    let with_stranger = [on_moodle("Team Red", "13"), on_moodle("Team Green", "12")];
    assert_eq!(credits(MOODLE_TEAMS, with_stranger), red);
    let namesakes = [on_moodle("Team Red", "12"), on_moodle("Team Red", "13")];
    assert_eq!(credits(MOODLE_TEAMS, namesakes), [""; 0]);
}

#[test]
fn a_canvas_teams_work_must_have_the_id_of_a_member() {
    let roster = "Student,ID,SIS User ID,Group\nAda,11,B1,Red\nBo,12,B2,Blue\nCy,13,B3,Red\n";
    assert_eq!(
        credits(roster, [on_canvas("red", "13")]),
        ["Ada: red", "Cy: red"]
    );
    assert_eq!(credits(roster, [on_canvas("red", "12")]), [""; 0]);
}

#[test]
fn a_typed_name_is_a_teams_only_if_it_can_be_nothing_else() {
    let roster = "name,team\nAda,1\nBo,1\nCy,12\nDi,Lab 2\n";
    for label in ["Team 1", "group_1_hw_2", "第1組"] {
        assert_eq!(
            credits(roster, [named(label)]),
            ["Ada", "Bo"].map(|it| format!("{it}: {label}"))
        );
    }
    for label in ["1", "hw_1", "Team 1-2", "Lab 2"] {
        assert_eq!(credits(roster, [named(label)]), [""; 0], "{label}");
    }
}

#[test]
fn teammates_are_in_doubt_only_where_teams_hand_in_once() {
    let roster = "name,group\nAda,A\nBo,A\nCy,B\nDi,B\n";
    let members = class(Some(roster), ["Ada", "Cy"].map(named));
    let teammate = "Ada".into();
    assert_eq!(
        members[1].if_missing,
        Some(Unclear::TeammateHasWork { teammate })
    );
    assert_eq!(unclear(roster, &["Ada", "Cy", "Di"]), ["Bo"]);
    let roster = format!("{roster}Ed,C\nFlo,C\n");
    assert_eq!(unclear(&roster, &["Ada", "Cy", "Di", "Ed", "Flo"]), [""; 0]);
}

#[test]
fn an_id_beside_anothers_name_within_a_word_is_offered_to_both() {
    let both = could_be(&["Ada Lin (B11902001)", "Jose Garcia (B11902002)"]);
    for name in ["AdaLinHW1", "adalinhw1", "LinAda2", "hw1adalin", "MyAdaLin"] {
        let label = format!("B11902002_{name}");
        assert_eq!(owner(CLASS, named(&label)), both, "{label}");
    }
    for name in [
        "王小明第一次作业",
        "计科1班王小明",
        "小明",
        "赵六第一次作业",
    ] {
        let label = format!("B11902004{name}");
        assert!(owner(CLASS, named(&label)).is_err(), "{label}");
    }
}

#[test]
fn an_id_beside_its_owners_name_within_a_word_is_enough() {
    assert_all_go_to("B11902001", &["B11902001_AdaLinHW1", "B11902001_elbowup"]);
    let labels = ["B11902003王小明第一次作业", "B11902003_计科1班王小明"];
    assert_all_go_to("B11902003", &labels);
}

#[test]
fn a_login_that_may_spell_a_chinese_name_is_only_offered() {
    let roster = "id,name,email\nB1,吳大衛,david@example.edu\nB2,王偉,wangwei@example.edu\n\
                  B3,王薇,wangwei2@example.edu\n";
    assert_eq!(owner(roster, named("David")), could_be(&["吳大衛 (B1)"]));
    for label in ["WangWei_hw1", "wangwei"] {
        let both = could_be(&["王偉 (B2)", "王薇 (B3)"]);
        assert_eq!(owner(roster, named(label)), both);
    }
    assert_eq!(
        credits(roster, ["david", "wangwei", "wangwei2"].map(named)),
        ["吳大衛: david", "王偉: wangwei", "王薇: wangwei2"]
    );
}

#[test]
fn a_partner_who_is_named_in_part_is_not_missing() {
    let roster =
        "id,name\n20230001,王小明\n20230002,李小华\n20230003,Ada Lin\n20230146,Robert Wu\n";
    let table: [(&str, &[&str]); 7] = [
        ("20230001_王小明和李小华", &["王小明", "李小华"]),
        ("20230001_王小明_小华", &["李小华"]),
        ("20230003 Ada Lin and Robert", &["Robert Wu"]),
        ("20230003_2023146", &["Robert Wu"]),
        ("20230003 Ada Lin sudoku final", &[]),
        ("20230003_20261224", &[]),
        ("20230001_王小明_数独", &[]),
    ];
    for (label, expected) in table {
        assert_eq!(unclear(roster, &[label]), expected, "{label}");
    }
}

#[test]
fn teams_whose_numbers_start_again_in_each_class_are_told_apart_by_the_class() {
    let roster = "班级,姓名,组别\n1班,Ada,1\n1班,Bo,1\n1班,Cy,2\n2班,Di,1\n,Ed,1\n";
    assert_eq!(unclear(roster, &["第1组"]), ["Ada", "Bo", "Di", "Ed"]);
    assert_eq!(
        credits(roster, ["2班第1组", "第2组"].map(named)),
        ["Cy: 第2组", "Di: 2班第1组", "Ed: 2班第1组"]
    );
    let mixed = "section,name,team\nA,Ada,1\nA,Bo,1\nB,Cy,1\n";
    assert_eq!(credits(mixed, [named("Team 1")]).len(), 3);
}

#[test]
fn of_several_columns_of_groups_the_one_that_fits_counts() {
    let roster = "name,Group,Project group,Group leader\nAda,1,1,3\nBo,1,2,3\nCy,2,1,3\nDi,2,3,3\n";
    assert_eq!(credits(roster, ["Group 1", "Group 2"].map(named)), [""; 0]);
    assert_eq!(
        credits(roster, ["Group 1", "Group 3"].map(named)),
        ["Ada: Group 1", "Cy: Group 1", "Di: Group 3"]
    );
}

#[test]
fn a_number_is_a_seat_only_if_the_class_goes_beyond_the_teams_numbers() {
    let roster = "id,name,team\n1,Ada,1\n2,Bo,1\n3,Cy,2\n4,Di,2\n";
    assert_eq!(credits(roster, ["1", "2", "Cy"].map(named)), ["Cy: Cy"]);
    assert_eq!(
        credits(roster, ["1", "2", "3", "4"].map(named)),
        ["Ada: 1", "Bo: 2", "Cy: 3", "Di: 4"]
    );
}

#[test]
fn those_below_a_merged_cell_may_be_in_its_team() {
    let merged = "team,name\nRed,Ada\n,Bo\n,Cy\nBlue,Di\n,Ed\n";
    assert_eq!(unclear(merged, &["Red"]), ["Bo", "Cy"]);
    assert_eq!(unclear(merged, &["Ed"]), ["Di"]);
    let with_a_loner = "team,name\nRed,Ada\nRed,Bo\n,Cy\n";
    assert_eq!(unclear(with_a_loner, &["Red"]), [""; 0]);
}

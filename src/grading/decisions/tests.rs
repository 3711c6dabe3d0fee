//! Who gets which work once the teacher has said so with `roster`.

use super::overrides::Overrides;
use crate::error::Result;
use crate::grading::download::{Contents, Identity, PlatformId, Work};
use crate::grading::people::{Member, Roster, enrol};

const ROSTER: &str = "id,name\n101,Ada Lin\n102,Ada Lin\n103,Bo Wu\n";

fn work(name: &str, moodle_number: &str) -> Work {
    Work {
        who: Identity {
            name: name.into(),
            platform_id: Some(PlatformId::Moodle(moodle_number.into())),
            ..Identity::default()
        },
        contents: Contents::default(),
    }
}

/// The class, given one override with these keys.
fn class(works: Vec<Work>, keys: &str) -> Result<Vec<Member>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("[[override]]\nreason = 'Asked'\n{keys}")).unwrap();
    let overrides = Overrides::read(file.path())?;
    let roster = Roster::parse(ROSTER.as_bytes(), Default::default())?;
    enrol(works, Some(&roster), &overrides, &|_| false)
}

fn ids_with_work(members: &[Member]) -> Vec<&str> {
    let with_work = members.iter().filter(|member| member.contents.is_some());
    with_work.flat_map(|it| it.student.id.as_deref()).collect()
}

#[test]
fn it_settles_namesakes_and_leaves_no_doubt() {
    for student in ["'Ada Lin'", "'ada lin'", "7", "'Ada Lin (7)'"] {
        let keys = format!("student = {student}\nroster = 102");
        let members = class(vec![work("Ada Lin", "7")], &keys).unwrap();
        assert_eq!(ids_with_work(&members), ["102"], "{student}");
        assert!(members.iter().all(|member| member.if_missing.is_none()));
    }
}

#[test]
fn it_outranks_a_name_that_fits() {
    let members = class(vec![work("Bo Wu", "7")], "student = 7\nroster = 101").unwrap();
    assert_eq!(ids_with_work(&members), ["101"]);
}

#[test]
fn it_gives_the_work_to_one_of_two_accounts_and_leaves_the_other_in_question() {
    let works = vec![work("Bo Wu", "7"), work("Bo Wu", "8")];
    let members = class(works, "student = 8\nroster = 'Bo Wu'").unwrap();
    assert_eq!(ids_with_work(&members), ["103", "7"]);
    assert_eq!(members[2].student.moodle_id.as_deref(), Some("8"));
    assert!(members[3].student.question.is_some());
}

#[test]
fn it_must_name_one_person() {
    for (person, cause) in [("Cy", "no such student"), ("Ada Lin", "give the id")] {
        let keys = format!("student = 'Ada'\nroster = '{person}'");
        let error = class(vec![work("Ada", "7")], &keys).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn it_gives_one_work_to_several_people() {
    let keys = "student = 'Pair'\nroster = [101, 'Ada Lin (102)']";
    let members = class(vec![work("Pair", "7")], keys).unwrap();
    assert_eq!(ids_with_work(&members), ["101", "102"]);
}

#[test]
fn it_may_call_a_work_by_its_owners_id() {
    let members = class(
        vec![work("Bo Wu", "7")],
        "student = 103\nroster = [103, 101]",
    )
    .unwrap();
    assert_eq!(ids_with_work(&members), ["101", "103"]);
}

#[test]
fn an_empty_list_says_that_it_is_nobodys_on_the_roster() {
    let members = class(vec![work("Ada Lin", "7")], "student = 7\nroster = []").unwrap();
    assert_eq!(ids_with_work(&members), ["7"]);
    for member in members {
        assert_eq!((member.student.question, member.if_missing), (None, None));
    }
}

#[test]
fn it_must_name_one_work_and_each_person_once() {
    let again = "student = 7\nroster = 101\n[[override]]\nreason = ''\nstudent = 7\nroster = 102";
    let table = [
        (
            "student = 'Nobody At All'\nroster = 103",
            "no work was handed in as `Nobody At All`",
        ),
        (
            "student = 103\nroster = 102",
            "could be Bo Wu (9), Di Ma (103)",
        ),
        (
            "student = 'Cy Ho'\nroster = 101",
            "could be Cy Ho (7), Cy Ho (8)",
        ),
        (
            "student = 7\nroster = [103, 'Bo Wu']",
            "Bo Wu (103) is listed twice",
        ),
        (
            "student = 7\nroster = [103, 'Zed']",
            "`Zed`: there is no such student",
        ),
        ("student = 7\nroster = true", "or a list such as"),
        (again, "an earlier override gives this work to someone else"),
    ];
    for (keys, cause) in table {
        let works = [
            ("Cy Ho", "7"),
            ("Cy Ho", "8"),
            ("Bo Wu", "9"),
            ("Di Ma", "103"),
        ];
        let works = works.map(|(name, number)| work(name, number));
        let error = class(works.into(), keys).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_name_is_suggested_once() {
    let error = class(vec![work("Bo Wu", "7")], "student = 7\nroster = 'Zed'");
    let error = error.err().unwrap().to_string();
    assert_eq!(error.matches("Ada Lin").count(), 1, "{error}");
}

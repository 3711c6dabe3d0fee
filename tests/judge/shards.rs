//! `grade --shard` and `merge`.

use crate::support::*;
use serde_json::Value;

const GRADE: &str = "grade class -p echo --roster roster.csv --overrides decisions.toml";

fn class() -> Desk {
    let desk = Desk::workspace("");
    desk.case("cases/echo/secret/1", "2", "2").write(
        "roster.csv",
        "id,name\n1,ada\n2,bo\n3,cy\n4,di\n5,ed\n6,flo\n7,gus\n",
    );
    desk.write(
        "decisions.toml",
        "[[override]]\nstudent = 'ed'\nscore = 70\nreason = 'Read on paper'\n",
    )
    .write("class/ed/hw.pdf", "");
    for (name, source) in [
        ("ada", ECHO.into()),
        ("bo", c(r#"puts("1");"#)),
        ("di", "oops".into()),
        ("flo", c(r#"puts("1");"#)),
        ("gus", ECHO.into()),
    ] {
        desk.write(&format!("class/{name}/main.c"), source);
    }
    desk
}

fn shard(desk: &Desk, number: usize) -> usize {
    desk.judge(&format!(
        "{GRADE} --shard {number}/3 --out s{number} --json -"
    ))
    .exits(0)
    .class()
    .len()
}

#[test]
fn merged_shards_equal_one_run() {
    let desk = class();
    assert_eq!([1, 2, 3].map(|number| shard(&desk, number)), [3, 2, 2]);
    desk.judge("merge s3 s1 s2 --out merged/hw").exits(0);
    desk.judge(&format!("{GRADE} --out whole/hw")).exits(0);
    for file in [
        "grades.csv",
        "gradebook.csv",
        "report.html",
        "feedback/bo.txt",
        "feedback/cy.txt",
        "sources/flo/main.c",
    ] {
        assert_eq!(
            desk.read(&format!("merged/hw/{file}")),
            desk.read(&format!("whole/hw/{file}")),
            "{file}"
        );
    }
    let without_usage = |folder: &str| {
        let mut report: Value =
            serde_json::from_str(&desk.read(&format!("{folder}/hw/results.json"))).unwrap();
        let cases = report["submissions"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .flat_map(|one| one["cases"].as_array_mut().unwrap());
        cases.for_each(|case| {
            ["cpu_ms", "wall_ms", "memory_kib"]
                .iter()
                .for_each(|field| case[field] = Value::Null)
        });
        report
    };
    assert_eq!(without_usage("merged"), without_usage("whole"));
    desk.judge("grade class -p echo --roster roster.csv --out merged/hw")
        .exits(0)
        .says("Ran 0 cases")
        .says("No score moved");
}

#[test]
fn shards_that_do_not_make_one_grading_are_refused() {
    let desk = class();
    [1, 2, 3]
        .into_iter()
        .for_each(|number| _ = shard(&desk, number));
    let merge = |shards: &str| desk.judge(&format!("merge {shards} --out merged"));
    merge("s1 s3").exits(2).says("missing: 2/3");
    merge("s1 s2 s2 s3").exits(2).says("shard 2/3 is repeated");
    merge("s1 s2 s3 class")
        .exits(2)
        .says("class is not a finished shard");
    let changes = [
        (
            "decisions.toml",
            desk.read("decisions.toml").replace("70", "71"),
            "overrides",
        ),
        ("class/ada/main.c", "x".into(), "submissions"),
        ("cases/echo/secret/1.out", "3".into(), "cases"),
    ];
    for (file, content, what) in changes {
        shard(desk.write(file, content), 2);
        merge("s1 s2 s3")
            .exits(2)
            .says(&format!("s1 and s2 were graded with different {what}"));
    }
    assert!(!desk.path("merged").exists());
    desk.judge(&format!("{GRADE} --shard 0/3 --out s0"))
        .exits(2)
        .says("K from 1 to N");
}

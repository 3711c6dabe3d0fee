//! `judge review`, asked as its page asks.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::{fs, io, thread};

const GRADE: &str = "grade class -p echo --roster roster.csv --out out";
const OVERRIDES: &str = "out/overrides.toml";
const RIGHT: &str = "read line; echo $line";
const WRONG: &str = "echo 0";
const ADA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

/// Ada is right, Bo is wrong, and Cy handed in nothing.
fn class() -> Desk {
    let desk = Desk::shell_workspace("");
    desk.write("roster.csv", "id,name\n1001,Ada\n1002,Bo\n1003,Cy\n")
        .write("class/1001/a.sh", RIGHT)
        .write("class/1002/a.sh", WRONG);
    desk
}

fn graded_class() -> Desk {
    let desk = class();
    desk.judge(GRADE).exits(0);
    desk
}

/// The grades in the gradebook, with a space between them.
fn grades(desk: &Desk, out: &str) -> String {
    let gradebook = desk.read(&format!("{out}/gradebook.csv"));
    let rows = gradebook.lines().skip(1);
    let cells = rows.map(|row| row.split(',').nth(2).filter(|it| !it.is_empty()));
    Vec::from_iter(cells.map(|it| it.unwrap_or("-"))).join(" ")
}

/// The page, as it was when it was loaded.
struct Tab<'a> {
    server: &'a Served,
    review: Value,
}

impl<'a> Tab<'a> {
    fn open(server: &'a Served) -> Self {
        let page = server.open();
        let (_, rest) = page.is(200).body.split_once("id=\"review\">").unwrap();
        let (review, _) = rest.split_once("</script>").unwrap();
        let review = serde_json::from_str(review).unwrap();
        Self { server, review }
    }

    fn headers(&self) -> [String; 3] {
        [
            format!("Host: {}", self.server.host),
            format!("Origin: http://{}", self.server.host),
            format!("X-Judge-Key: {}", self.review["key"].as_str().unwrap()),
        ]
    }

    fn try_to_decide(&self, entries: Value) -> io::Result<Answer> {
        let body = json!({ "entries": entries, "revision": self.review["revision"] });
        self.server
            .send("POST /decide", &self.headers(), &body.to_string())
    }

    fn decide(&self, entry: Value) -> Answer {
        self.try_to_decide(json!([entry])).unwrap()
    }

    fn undo(&self, places: &[usize]) -> Answer {
        let ids = Vec::from_iter(places.iter().map(|it| &self.review["decisions"][it]["id"]));
        let body = json!({ "ids": ids, "revision": self.review["revision"] });
        self.server
            .send("POST /undo", &self.headers(), &body.to_string())
            .unwrap()
    }

    fn poll(&self) -> Answer {
        self.server
            .send("GET /revision", &self.headers(), "")
            .unwrap()
    }

    fn is_behind(&self) -> bool {
        let answer: Value = serde_json::from_str(&self.poll().body).unwrap();
        answer["revision"].as_u64() > self.review["revision"].as_u64()
    }
}

fn bonus(student: usize, points: u32) -> Value {
    json!({ "student": student, "adjust": points, "reason": "Asked well" })
}

#[test]
fn decisions_go_into_the_teachers_file_and_the_command_line_gives_the_same_grades() {
    let desk = class();
    let own = "\u{feff}# 第三週\r\n[[override]]\r\nstudent='Ada' # ill\r\ncomment = 'Good'\r\n";
    desk.write(OVERRIDES, own)
        .write("class/guest/a.sh", RIGHT)
        .write("class/guest/b.sh", WRONG)
        .write("mended.sh", RIGHT);
    desk.judge(&format!("{GRADE} --fresh --json once.json"))
        .exits(1);
    fs::remove_file(desk.path("once.json")).unwrap();
    let server = desk.serve("review out --port 0");
    let guest = 3;
    let table = [
        (json!({ "student": ADA, "late_penalty": "10%" }), "90 0 -"),
        (
            json!({ "student": BO, "source": "mended.sh", "adjust": -2.5 }),
            "90 97.5 -",
        ),
        (
            json!({ "student": guest, "problem": "echo", "file": "b.sh" }),
            "90 97.5 -",
        ),
        (json!({ "student": guest, "roster": ["1003"] }), "90 97.5 0"),
        (
            json!({ "student": CY, "score": 60, "comment": "<b>\"好\"\n" }),
            "90 97.5 60",
        ),
    ];
    for (mut entry, expected) in table {
        entry["reason"] = "We talked".into();
        Tab::open(&server).decide(entry).is(200);
        assert_eq!(grades(&desk, "out"), expected);
    }
    assert!(desk.read("out/feedback/Cy.txt").contains("<b>\"好\""));
    assert!(!server.open().body.contains("<b>\\\"好"));
    assert!(!desk.path("once.json").exists());
    let tab = Tab::open(&server);
    let mut listed = tab.review["decisions"][3].clone();
    listed["id"].take();
    let values = json!({ "file": "b.sh", "reason": "We talked" });
    assert_eq!(
        listed,
        json!({ "id": null, "student": "guest", "students": [CY], "problem": "echo", "values": values })
    );

    desk.judge(&format!("{GRADE} --overrides {OVERRIDES}").replace("out out", "out again/out"))
        .exits(0);
    assert_eq!(grades(&desk, "again/out"), "90 97.5 60");
    assert_eq!(
        desk.read_all("again/out/feedback"),
        desk.read_all("out/feedback")
    );

    tab.undo(&[1, 2, 3, 4, 5]).is(200);
    assert_eq!(desk.read(OVERRIDES), own);
    assert_eq!(grades(&desk, "out"), "100 0 -");
    tab.undo(&[1]).is(422).says("since been changed or undone");
}

#[test]
fn only_what_a_decision_touches_is_run() {
    let desk = graded_class();
    desk.write("mended.sh", RIGHT);
    let server = desk.serve("review out");
    let tab = Tab::open(&server);
    tab.decide(bonus(BO, 5)).is(200);
    assert!(!server.stderr().contains("Ran"), "{}", server.stderr());
    tab.decide(json!({ "student": BO, "source": "mended.sh", "reason": "A slip" }))
        .is(200);
    assert!(
        server.stderr().contains("Ran 1 case\n"),
        "{}",
        server.stderr()
    );
}

#[test]
fn a_decision_that_cannot_count_is_refused_whole() {
    let desk = graded_class();
    let server = desk.serve("review out");
    let tab = Tab::open(&server);
    tab.decide(json!({ "student": BO, "score": 50, "late_penalty": 0, "reason": "x" }))
        .is(200);
    let before = desk.read(OVERRIDES);
    let table = [
        (
            json!({ "student": ADA, "adjust": 5 }),
            422,
            "add a `reason`",
        ),
        (
            json!({ "student": ADA, "scor": 5 }),
            422,
            "unknown key `scor`",
        ),
        (
            json!({ "student": ADA, "late_penalty": "ten", "reason": "x" }),
            422,
            "is not a number",
        ),
        (
            json!({ "student": ADA, "source": "gone.sh", "reason": "x" }),
            422,
            "there is no",
        ),
        (
            json!({ "student": BO, "score": 60, "reason": "x" }),
            422,
            "already sets",
        ),
        (
            json!({ "student": BO, "score": 50, "late_penalty": 0, "reason": "x" }),
            422,
            "is there already",
        ),
        (
            json!({ "student": BO, "late_penalty": "10%", "reason": "x" }),
            422,
            "on top of it",
        ),
        (
            json!({ "student": BO, "due": "2026-03-10T23:59:00", "reason": "x" }),
            422,
            "no deadline to extend",
        ),
        (json!({ "student": 9, "comment": "x" }), 409, "reload"),
        (
            json!({ "student": "Ada", "comment": "x" }),
            400,
            "cannot be read",
        ),
        (
            json!({ "student": ADA, "comment": "x".repeat(1 << 20) }),
            413,
            "over the limit",
        ),
        (
            json!({ "student": ADA, "comment": "x".repeat((1 << 20) - 200) }),
            422,
            "over the limit",
        ),
    ];
    for (entry, status, cause) in table {
        let answer = tab.try_to_decide(json!([bonus(ADA, 1), entry])).unwrap();
        answer.is(status).says(cause);
    }
    assert_eq!(desk.read(OVERRIDES), before);
    assert_eq!(grades(&desk, "out"), "100 50 -");
}

#[test]
fn only_the_printed_address_is_answered() {
    let desk = graded_class();
    let before = desk.read(OVERRIDES);
    let server = desk.serve("review out");
    assert!(server.address.starts_with("http://127.0.0.1:"));
    let tab = Tab::open(&server);
    let [host, origin, key] = tab.headers();
    let port = server.host.rsplit(':').next().unwrap();
    let other_host = format!("Host: example.test:{port}");
    let (_, query) = server.address.split_once('?').unwrap();
    let table = [
        ("GET /".to_owned(), vec![host.clone()]),
        ("GET /?key=".into(), vec![host.clone()]),
        (format!("GET /?{query}0"), vec![host.clone()]),
        (format!("GET /?{query}"), vec![other_host.clone()]),
        ("GET /revision".into(), vec![host.clone()]),
        (format!("POST /decide?{query}"), vec![host.clone(), origin]),
        ("POST /decide".into(), vec![other_host, key.clone()]),
        (
            "POST /decide".into(),
            vec![host.clone(), key.clone(), "Origin: null".into()],
        ),
        (
            "POST /decide".into(),
            vec![host.clone(), key.clone(), "Origin: http://127.0.0.1".into()],
        ),
    ];
    let body = json!({ "entries": [bonus(BO, 5)], "revision": 1 }).to_string();
    for (target, headers) in table {
        let answer = server.send(&target, &headers, &body).unwrap();
        assert!(!answer.is(403).body.contains("Ada"), "{target}");
    }
    assert_eq!(desk.read(OVERRIDES), before);
    server
        .send("GET /results.json", &[host, key], "")
        .unwrap()
        .is(404);
    assert!(server.open().headers.contains("no-store"));

    desk.judge("review out")
        .exits(2)
        .says("another `judge review` is serving");
    desk.judge(&GRADE.replace("out out", "out other"));
    desk.judge(&format!("review other --port {port}"))
        .exits(2)
        .says("is in use");
    let old_address = server.address.clone();
    drop(server);
    let restarted = desk.serve("review out");
    assert_ne!(
        restarted.address.split("key=").nth(1),
        old_address.split("key=").nth(1)
    );
}

#[test]
fn two_tabs_and_a_grading_beside_them_lose_nothing() {
    let desk = graded_class();
    let server = desk.serve("review out");
    // As a `judge grade` holds it.
    let lock = fs::File::create(desk.path("out/.judge/lock")).unwrap();
    lock.lock().unwrap();
    thread::scope(|scope| {
        for points in [[1, 2], [4, 8]] {
            let tab = Tab::open(&server);
            scope.spawn(move || points.map(|it| tab.decide(bonus(BO, it)).is(200).status));
        }
        eventually("the review waits", || server.stderr().contains("Waiting"));
        let while_locked = desk.read(OVERRIDES);
        drop(lock);
        assert!(!while_locked.contains("Asked well"));
        for _ in 0..2 {
            desk.judge(GRADE).exits(0);
        }
    });
    assert_eq!(grades(&desk, "out"), "100 15 -");
}

#[test]
fn a_new_grading_is_followed_and_a_page_from_before_it_cannot_decide_on_new_work() {
    let desk = graded_class();
    let server = desk.serve("review out");
    let old = Tab::open(&server);
    old.decide(bonus(BO, 5)).is(200);
    desk.write("later/1001/a.sh", RIGHT)
        .write("later/1002/a.sh", "echo 1");
    desk.judge(&GRADE.replace("class", "later")).exits(1);
    old.decide(bonus(BO, 6)).is(409);
    old.decide(bonus(ADA, 7)).is(200);
    assert_eq!(grades(&desk, "out"), "107 105 -");

    // Made anew, the same decision is about the new work.
    let new = Tab::open(&server);
    new.undo(&[0]).is(200);
    new.decide(bonus(BO, 5)).is(200);
    desk.judge(&GRADE.replace("class", "later")).exits(0);
}

#[test]
fn an_edit_by_hand_is_followed_and_a_broken_one_is_left_as_it_is() {
    let desk = class();
    desk.write("mine.toml", "");
    desk.judge(&format!("{GRADE} --overrides mine.toml"))
        .exits(0);
    let server = desk.serve("review out");
    let tab = Tab::open(&server);
    let broken = "[[override]]\nstudent = 'Bo'\nreason = 'Appeal'\nscore = ";
    desk.write("mine.toml", broken);
    eventually("the page is told", || tab.poll().status == 503);
    server.open().is(503).says("mine.toml:4");
    tab.decide(bonus(ADA, 1)).is(503).says("mine.toml:4");
    assert_eq!(desk.read("mine.toml"), broken);

    desk.write("mine.toml", format!("{broken}40"));
    eventually("the edit counts", || tab.is_behind());
    assert_eq!(grades(&desk, "out"), "100 40 -");
    tab.decide(bonus(ADA, 1)).is(200);
    assert!(
        desk.read("mine.toml")
            .contains("score = 40\n\n[[override]]\nstudent = \"Ada (1001)\"")
    );
}

#[test]
fn a_decision_outlasts_a_kill_before_the_grades_have_it() {
    let desk = Desk::shell_workspace("time_limit = '600s'");
    desk.write("roster.csv", "id,name\n1001,Ada\n")
        .write("class/1001/a.sh", WRONG)
        .write("mended.sh", "exec sleep 600");
    desk.judge(GRADE).exits(0);
    let server = desk.serve("review out");
    let tab = Tab::open(&server);
    let entries = json!([{ "student": ADA, "source": "mended.sh", "reason": "A slip" }]);
    thread::scope(|scope| {
        let deciding = scope.spawn(|| tab.try_to_decide(entries));
        eventually("it is saved", || desk.read(OVERRIDES).contains("A slip"));
        kill_process(Pid::from_raw(server.process.id()).unwrap(), Signal::KILL).unwrap();
        assert!(deciding.join().unwrap().is_err());
    });
    drop(server);
    assert_eq!(grades(&desk, "out"), "0");
    desk.write("mended.sh", RIGHT);
    let _restarted = desk.serve("review out");
    assert_eq!(grades(&desk, "out"), "100");
}

#[test]
fn namesakes_and_members_of_a_team_are_each_decided_on_alone() {
    let desk = Desk::shell_workspace("");
    let roster = "id,name,Grade,Group\n1,Ada,,Red\n2,Ada,,Red\n3,Red,,Red\n";
    desk.write("roster.csv", roster)
        .write("class/Red_12_assignsubmission_file/a.sh", WRONG);
    desk.judge(&format!("{GRADE} --column Grade"));
    let server = desk.serve("review out");
    let entries = [0, 1, 2].map(|it| json!({ "student": it, "score": it + 1, "reason": "x" }));
    let tab = Tab::open(&server);
    tab.try_to_decide(json!(entries)).unwrap().is(200);
    assert_eq!(grades(&desk, "out"), "1 2 3");
    let both = json!({ "student": 3, "roster": ["1", "2"], "reason": "x" });
    Tab::open(&server).decide(both).is(200);
    assert_eq!(Tab::open(&server).review["teams"], json!([[0, 1]]));
}

#[test]
fn the_page_is_told_of_a_gradebook_that_could_not_be_written() {
    let desk = class();
    let export = "Student,ID,SIS User ID,Section,Quiz (7),Lab (8)\nPoints Possible,,,,5,5\n\
                  Ada,1,1001,A,,\nBo,2,1002,A,,\n";
    desk.write("roster.csv", export);
    desk.judge(GRADE).exits(1);
    let server = desk.serve("review out");
    let tab = Tab::open(&server);
    let warning = "gradebook.csv is not written";
    assert!(tab.review["warnings"].to_string().contains(warning));
    tab.decide(bonus(ADA, 5))
        .is(200)
        .says(warning)
        .says("a total of 105");
}

#[test]
fn a_copy_of_the_folder_or_the_course_is_reviewed_and_the_first_is_left_alone() {
    let desk = graded_class();
    for copy in [
        "-a out spare",
        "-a runner.toml problems cases class roster.csv out copy",
    ] {
        fs::create_dir_all(desk.path("copy")).unwrap();
        Ran::of(&mut desk.command_of("cp".as_ref(), copy)).exits(0);
    }
    desk.write("copy/class/1001/a.sh", WRONG);
    for (out, expected) in [("spare", "100 5 -"), ("copy/out", "0 5 -")] {
        let server = desk.serve(&format!("review {out}"));
        Tab::open(&server).decide(bonus(BO, 5)).is(200);
        assert_eq!(grades(&desk, out), expected);
    }
    assert_eq!(grades(&desk, "out"), "100 0 -");
}

#[test]
fn a_folder_that_cannot_be_reviewed_gets_its_remedy() {
    let old = Desk::course();
    old.judge("review hw1")
        .exits(2)
        .says("once more with --out hw1");
    old.judge("review download")
        .exits(2)
        .says("download holds no grading");

    let desk = class();
    for (flags, remedy) in [
        ("--shard 1/2", "merge the shards"),
        ("--no-sandbox", "that flag too"),
    ] {
        desk.judge(&format!("{GRADE} {flags}"));
        desk.judge("review out").exits(2).says(remedy);
    }
    fs::remove_dir_all(desk.path("class")).unwrap();
    desk.judge("review out --no-sandbox")
        .exits(2)
        .says("class, which is gone");
}

//! The HTML report, in headless Chromium.

use crate::support::*;
use insta::assert_snapshot;
use serde_json::json;

const CHROMIUM_FLAGS: &str = "--headless --dump-dom --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --lang=en-US
    --disable-ipc-flooding-protection --virtual-time-budget=10000 --window-size=1300,900";

/// What drive_page.js saw as it took the `steps`, which are parted by `;` or by lines.
fn browse(desk: &Desk, page: &str, steps: &str) -> String {
    let driver = include_str!("../programs/drive_page.js");
    let steps = steps.split([';', '\n']).map(str::trim);
    let steps = json!(Vec::from_iter(steps.filter(|step| !step.is_empty())));
    desk.write(
        "driven.html",
        format!(
            "{page}<script type=application/json id=steps>{steps}</script>\
             <script type=module>{driver}</script>"
        ),
    );
    let mut chromium = desk.command_of("chromium".as_ref(), CHROMIUM_FLAGS);
    if rustix::process::getuid().is_root() {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!(
        "--user-data-dir={}",
        desk.path("profile").display()
    ));
    chromium.arg(format!("file://{}", desk.path("driven.html").display()));
    let ran = Ran::of(&mut chromium);
    match ran.stdout.split("SEEN").nth(1) {
        Some(seen) if seen.starts_with('%') => String::from_utf8(percent_decode(seen)).unwrap(),
        _ => panic!("the script failed:\n{}", ran.text),
    }
}

/// For text that begins with an escape.
fn percent_decode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for part in text.split('%').skip(1) {
        let (digits, plain) = part.split_at(2);
        bytes.push(u8::from_str_radix(digits, 16).unwrap());
        bytes.extend(plain.bytes());
    }
    bytes
}

const HOSTILE: &str = "</script><!--<script><img src=x onerror=alert(1)><b>";

const GROUPS: &str = "weight = 0.5
[[groups]]
name = 'sample'
points = 0
[[groups]]
name = 'hard'
points = 60
[[groups]]
name = 'then'
points = 40
requires = ['hard']";

/// José is right. Three fail `hard/2` alone, each in their own way, and one of those is on no
/// roster. Di hands in two programs, and Ed does too but is given a score.
fn class() -> Desk {
    let desk = Desk::new();
    let long_input = format!("2\n{}the end", "filler\n".repeat(40));
    let wrong = format!("n = input()  # {HOSTILE}\nprint('{HOSTILE}' if n == '2' else n)");
    let crashes = "n = int(input())\nprint(n, flush=True)\nn // (n - 2)";
    let right = "print(input())";
    let roster = "Name,ID\nJosé Núñez,1\n王小明,2\nCy Wang,3\nDi,4\nEd,5\n";
    let decisions = "[[override]]\nstudent = 'Ed'\nscore = 70\nreason = 'Seen in the lab'\n\
                     [[override]]\nstudent = 'Ed'\nadjust = 2\nreason = '<b>Neat'";
    desk.write("runner.toml", "")
        .write("problems/echo/problem.toml", GROUPS)
        .case("cases/echo/sample/1", "1", "1")
        .case("cases/echo/hard/2", long_input, "2")
        .case("cases/echo/then/3", "3", "3")
        .write("roster.csv", roster)
        .write("decisions.toml", decisions)
        .write_all(
            "class",
            &[
                ("José Núñez/a.py", right),
                ("王小明/a.py", &wrong),
                ("Cy Wang/a.py", crashes),
                ("<img src=x>/a.py", "print(input().replace('2', '0'))"),
                ("Di/a.py", right),
                ("Di/b.py", &wrong),
                ("Ed/a.py", right),
                ("Ed/b.py", &wrong),
            ],
        );
    desk
}

const GRADE: &str = "grade class -p echo --roster roster.csv --overrides decisions.toml";

#[test]
fn a_teacher_reads_a_class_and_its_text_stays_text() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let desk = class();
    desk.judge(&format!("{GRADE} --shard 1/1 --out shard"));
    // No search would find a patch with markup in it, so one is put into the shard.
    let record = "shard/.judge/shard.json";
    let patch = format!(r#""patch":"--- a\n+++ a\n@@ -3 +3 @@\n-old\n+{HOSTILE}\n""#);
    desk.write(record, desk.read(record).replace(r#""patch":null"#, &patch));
    desk.judge("merge shard --out hw").exits(1);
    assert!(!desk.read_all("hw/feedback").contains("+</script>"));

    let steps = "
        see .tile; see .questions li; see .bars li; see .legend a; see .remark
        click Students; see tbody tr; click Total; click Total; see tbody th a; address
        press /; type .masthead input = wa; see tbody th a
        type .masthead input = jose nunez; press Enter; address; back; see tbody th a

        click Causes; click Fail hard/2; click 王小明; see .stepper; see .groups li; see .badge.bad
        see .open-case .line.good; see .open-case .line.bad
        see .open-case .more; click Show all; see .open-case .line:last-child
        click Next; see .stepper; see :focus; see .open-case .pair; see .flagged, .annotation
        see .diagnoses .line; see .keyword, .call; click a.py, line 3; see :focus
        click 3 of 4 fail; address; see main .card h2

        open #/student/Ed; see .heading; see .working tr; see .decisions li; see .submission h2
        open #/twins; see .searches li
        open #/student/Nobody; see h1
        crawl
        open #/decide; type select = zh-TW; see .sections a; see .questions li
        type select = zh-CN; see .sections a; see .questions li";
    assert_snapshot!(browse(&desk, &desk.read("hw/report.html"), steps));
}

#[test]
fn the_page_of_one_submission_opens_at_it() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let desk = class();
    desk.judge("test class/王小明 -p echo --html one.html")
        .exits(1);
    let steps = "see .submission h2; see .code .line; crawl";
    assert_snapshot!(browse(&desk, &desk.read("one.html"), steps));
}

#[test]
fn only_lines_that_are_wrong_are_marked() {
    if !has("node") {
        return;
    }
    let script = "import { comparedRows } from './marking.js';
        const [expected, written, firstWrong] = JSON.parse(process.argv[2]);
        const rows = comparedRows({ text: expected }, { text: written }, firstWrong);
        console.log(rows.filter((it) => it.isWrong).map((it) => it.j + 1).join());";
    let desk = Desk::copy_of("src/report/html/script/text");
    desk.write("package.json", r#"{"type": "module"}"#)
        .write("marks.js", script);
    for (expected, written, first_wrong, marked) in [
        ("1\n2\n3", "1 \n5 \n3 ", 2, "2"),
        ("1\n2.5000\nYes", "0\n2.5\nyes", 1, "1"),
        ("a b\nc d", "a  b\nc  d", 1, "1,2"),
        ("1\n2\n3", "0\n1\n2\n3", 1, "1"),
        ("1\n2\n3", "1 \n2 \n4 ", 0, "3"),
        ("a\nb", "a\nB", 0, "2"),
    ] {
        let mut node = desk.command_of("node".as_ref(), "marks.js");
        node.arg(json!([expected, written, first_wrong]).to_string());
        assert_eq!(Ran::of(&mut node).stdout.trim(), marked, "{written}");
    }
}

/// Long enough for a twin to tell something.
const LONG: &str = "def echo(text):
    letters = [letter for letter in text if letter not in ('a', 'b', 'c', 'd', 'e')]
    count = sum(1 for letter in letters if letter.isdigit() or letter.isalpha())
    if count > 100 or count < 0 or len(letters) > 2 * count + 1:
        return text[0] + text[1] + text[2] + text[3] + text[4] + text[5]
    return ''.join(letters[at] for at in range(0, len(letters), 1))
print(echo(input()))";

#[test]
fn what_the_forms_of_a_review_send_changes_the_grades() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let desk = Desk::workspace("");
    let terms = "[assignments.hw]\nproblems = ['echo']\ndue = 2026-03-08T23:59:00+08:00\n\
                 late_penalty = '10%'";
    let disguised = format!("# Mine\n{}", LONG.replace("letters", "kept"));
    let spaced = "print('', input())";
    let work = [
        ("ada_attempt_2026-03-08-10-00-00_a.py", LONG),
        ("bo_attempt_2026-03-09-10-00-00_a.py", &disguised),
        ("cy_attempt_2026-03-08-10-00-00_a.py", spaced),
        ("di_attempt_2026-03-08-10-00-00_a.py", spaced),
        ("ed_attempt_2026-03-08-10-00-00_a.py", "print(0)"),
        ("ed_attempt_2026-03-08-10-00-00_b.py", "print(input())"),
        ("guest_attempt_2026-03-08-10-00-00_a.py", "print(0)"),
    ];
    let roster = "Username,Name\nada,Ada\nbo,Bo\ncy,Cy\ndi,Di\ned,Ed\nflo,Flo\n";
    desk.write("runner.toml", terms)
        .write("roster.csv", roster)
        .write_all(
            "class",
            &work.map(|(name, code)| (format!("HW_{name}"), code)),
        );
    desk.judge("grade class -a hw --roster roster.csv --out out")
        .exits(1);
    let server = Served::start(&mut desk.command("review out"));

    let steps = "
        click Twins; click Ada, Bo; see .remark; see .lines .pair:nth-child(-n+3)
        click Nearly right; see tbody tr; click Credit; type [name=score] = 90; click Save
        see .complaint; see .complaint code; click Cancel
        open #/student/Ada; click Comment; type textarea = <b>Good; click Save; click Cancel
        click Adjust; type [name=adjust] = -2.5; type [name=reason] = Long; click Save; click Cancel
        click Next; see .working tr, details .remark:last-child
        click Extend; type [name=due] = 2026-03-10T12:00; click Save; click Cancel
        click To decide; click Choose the file; click Save; type [name=file] = b.py; click Save; click Cancel
        click Say who; click Save; see [open] .complaint; click Flo; click Save; click Cancel";
    let mut seen = browse(&desk, &server.open().body, steps);
    pass_on(&server, &seen);
    seen += &format!("\n\n{}", desk.read("out/gradebook.csv"));

    let steps = "click Decisions; see .card; click Undo all 2; crawl";
    let undoing = browse(&desk, &server.open().body, steps);
    pass_on(&server, &undoing);
    let told = undoing.lines().filter(|line| !line.starts_with("POST"));
    seen.extend(told.map(|line| format!("{line}\n")));
    seen += &format!("\n{}", desk.read("out/gradebook.csv"));
    assert_snapshot!(seen.replace(['\r', '\u{feff}'], ""));
}

/// Sends the requests that the page made.
fn pass_on(server: &Served, seen: &str) {
    let (_, key) = server.address.split_once("key=").unwrap();
    let host = &server.host;
    let headers = [format!("Host: {host}"), format!("X-Judge-Key: {key}")];
    for request in seen.lines().filter_map(|line| line.strip_prefix("POST ")) {
        let (path, body) = request.split_once(' ').unwrap();
        let answer = server.send(&format!("POST {path}"), &headers, body);
        answer.unwrap().is(200);
    }
}

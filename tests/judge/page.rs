//! The HTML report, in headless Chromium.

use crate::support::*;
use insta::assert_snapshot;
use serde_json::{Value, json};

const CHROMIUM_FLAGS: &str = "--headless --dump-dom --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync";

/// What drive_page.js saw as it used `page`.
fn browse(desk: &Desk, page: &str) -> Value {
    let driver = include_str!("../programs/drive_page.js");
    desk.write(
        "driven.html",
        format!("{}<script>{driver}</script>", desk.read(page)),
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
        Some(seen) if seen.starts_with('%') => {
            serde_json::from_slice(&percent_decode(seen)).unwrap()
        }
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

/// Ada is right. The other two have markup in their source and in their wrong output.
fn class() -> Desk {
    let desk = Desk::workspace("");
    let wrong = c(&format!(
        r#"int unused; /* {HOSTILE} */ puts(getchar() == '1' ? "1" : "{HOSTILE}");"#
    ));
    desk.case("cases/echo/hard/1", "2", "2")
        .write("class/Ada/a.c", ECHO)
        .write("class/<img src=x>/a.c", &wrong)
        .write("class/王小明/a.c", &wrong);
    desk
}

#[test]
fn a_class_can_be_read_sorted_and_searched_and_its_text_stays_text() {
    if !has("chromium") {
        return;
    }
    let desk = class();
    desk.judge("grade class -p echo --out out").exits(0);
    let seen = browse(&desk, "out/report.html");

    let mut overview = String::new();
    for part in [
        "rows", "cells", "bars", "clusters", "rates", "byTotal", "focused", "found", "alike",
    ] {
        overview += &format!("{part}: {}\n", seen[part]);
    }
    assert_snapshot!(overview, @r#"
    rows: ["<img src=x>","Ada","王小明"]
    cells: ["50","50 WA","✗","✓"]
    bars: ["50 to under 60: 2 students","full marks: 1 student"]
    clusters: ["2 students fail exactly hard/1echo"]
    rates: ["hard/167% (2 of 3)"]
    byTotal: ["<img src=x>","王小明","Ada"]
    focused: "search"
    found: ["王小明"]
    alike: ["<img src=x>","王小明"]
    "#);
    // A student's own page quotes the compiler, so it makes no snapshot.
    let detail = seen["detail"].as_str().unwrap();
    for part in [HOSTILE, "unused variable", "@@ -1,1 +1,1 @@"] {
        assert!(detail.contains(part), "no {part:?} in:\n{detail}");
    }
    assert!(seen["next"].as_str().unwrap().starts_with("王小明"));
    assert_eq!(seen["injected"], 0);
}

#[test]
fn the_page_of_one_submission_shows_its_text_as_text() {
    if !has("chromium") {
        return;
    }
    let desk = class();
    desk.judge("test class/王小明 -p echo --html one.html")
        .exits(1);
    let seen = browse(&desk, "one.html");
    assert!(seen["detail"].as_str().unwrap().contains(HOSTILE), "{seen}");
}

#[test]
fn a_cause_leads_to_its_students_and_their_lines_and_patches() {
    if !has("chromium") {
        return;
    }
    let desk = Desk::workspace("");
    let unfinished = "int main(void) {\n    return 0\n}\n";
    desk.write_all(
        "class",
        &[("ada.c", ECHO), ("bo.c", unfinished), ("cy.c", unfinished)],
    );
    desk.judge("grade class -p echo --shard 1/1 --out shard")
        .exits(0);
    // No search would find a patch with markup in it, so one is put into the shard.
    let record = "shard/.judge/shard.json";
    let patch = format!(r#""patch":"--- a\n+++ a\n@@ -2 +2 @@\n-old\n+{HOSTILE}\n""#);
    desk.write(record, desk.read(record).replace(r#""patch":null"#, &patch));
    desk.judge("merge shard --out out").exits(0);
    let seen = browse(&desk, "out/report.html");
    assert_eq!(
        seen["causes"],
        json!(["Missing semicolon2 students · echo"])
    );
    assert_eq!(seen["sameCause"], json!(["bo", "cy"]));
    let detail = seen["detail"].as_str().unwrap();
    assert!(
        detail.contains("bo.c, line 2: A `;` is missing") && detail.contains(HOSTILE),
        "{detail}"
    );
    assert_eq!(seen["injected"], 0);
    assert!(!desk.read_all("out/feedback").contains(HOSTILE));

    desk.write("runner.toml", "feedback_patches = true");
    desk.judge("grade class -p echo --shard 1/1 --out shard")
        .exits(0);
    desk.write(record, desk.read(record).replace(r#""patch":null"#, &patch));
    desk.judge("merge shard --out out").exits(0);
    assert!(desk.read("out/feedback/bo.txt").contains(HOSTILE));
}

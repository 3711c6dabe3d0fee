//! The HTML report, in headless Chromium.

use crate::support::*;
use serde_json::{Value, json};
use std::process::Command;

fn browse(desk: &Desk, page: &str) -> Value {
    desk.write(
        "driven.html",
        format!(
            "{}<script>{}</script>",
            desk.read(page),
            include_str!("../programs/drive_page.js")
        ),
    );
    let mut chromium = Command::new("chromium");
    chromium.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    chromium.args(
        rustix::process::getuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    chromium.arg(format!(
        "--user-data-dir={}",
        desk.path("profile").display()
    ));
    let ran = Ran::of(chromium.arg(format!("file://{}", desk.path("driven.html").display())));
    let encoded = ran
        .stdout
        .split("SEEN")
        .nth(1)
        .filter(|text| text.starts_with('%'))
        .unwrap_or_else(|| panic!("the script failed:\n{}", ran.text));
    let bytes = encoded.split('%').skip(1).flat_map(|part| {
        [u8::from_str_radix(&part[..2], 16).unwrap()]
            .into_iter()
            .chain(part[2..].bytes())
    });
    serde_json::from_slice(&bytes.collect::<Vec<_>>()).unwrap()
}

const HOSTILE: &str = "</script><!--<script><img src=x onerror=alert(1)><b>";

#[test]
fn a_class_can_be_read_sorted_and_searched_and_its_text_stays_text() {
    if !has("chromium") {
        return;
    }
    let desk = Desk::workspace("");
    let wrong = c(&format!(
        r#"int unused; /* {HOSTILE} */ puts(getchar() == '1' ? "1" : "{HOSTILE}");"#
    ));
    desk.case("cases/echo/hard/1", "2", "2")
        .write("class/Ada/a.c", ECHO)
        .write("class/<img src=x>/a.c", &wrong)
        .write("class/王小明/a.c", &wrong);
    desk.judge("grade class -p echo --out out").exits(0);
    let seen = browse(&desk, "out/report.html");
    assert_eq!(seen["rows"], json!(["<img src=x>", "Ada", "王小明"]));
    assert_eq!(seen["cells"], json!(["50", "50 WA", "✗", "✓"]));
    assert_eq!(
        seen["bars"],
        json!(["50 to under 60: 2 students", "full marks: 1 student"])
    );
    assert_eq!(
        seen["clusters"],
        json!(["2 students fail exactly hard/1echo"])
    );
    assert_eq!(seen["rates"], json!(["hard/167% (2 of 3)"]));
    assert_eq!(seen["byTotal"], json!(["<img src=x>", "王小明", "Ada"]));
    assert_eq!(
        [&seen["focused"], &seen["found"]],
        [&json!("search"), &json!(["王小明"])]
    );
    assert_eq!(seen["alike"], json!(["<img src=x>", "王小明"]));
    let detail = seen["detail"].as_str().unwrap();
    assert!(
        [HOSTILE, "unused variable", "@@ -1,1 +1,1 @@"]
            .iter()
            .all(|part| detail.contains(part)),
        "{detail}"
    );
    assert!(seen["next"].as_str().unwrap().starts_with("王小明"));
    assert_eq!(seen["injected"], 0);

    desk.judge("test class/王小明 -p echo --html one.html")
        .exits(1);
    assert!(
        browse(&desk, "one.html")["detail"]
            .as_str()
            .unwrap()
            .contains(HOSTILE)
    );
}

//! Programs that are the same but for names, comments and layout.

use crate::support::*;
use serde_json::{Value, json};

/// Long enough to tell. It echoes a number, by way of its digits.
const DIGITS: &str = "\
def digits_of(number):
    digits = []
    while number > 0 or len(digits) == 0:
        digits.append(number % 10)
        number = number // 10
    return digits

def number_of(digits):
    number = 0
    for place in range(len(digits)):
        number = number + digits[place] * 10 ** place
    return number

def largest_of(digits):
    largest = digits[0]
    for digit in digits[1:]:
        if digit > largest and digit < 10:
            largest = digit
    return largest

def is_sound(digits):
    for place in range(len(digits) - 1):
        if digits[place] < 0 or digits[place] > largest_of(digits):
            return False
    return len(digits) == 1 or digits[len(digits) - 1] != 0
";
const MAIN: &str = "\
digits = digits_of(int(input()))
if is_sound(digits):
    print(number_of(digits))
";
const SHORT: &str = "print(input())\n";

fn original() -> String {
    format!("{DIGITS}\n{MAIN}")
}

fn disguised() -> String {
    let renamed = original().replace("digit", "d").replace("place", "i");
    "# 我自己寫的\r\n".to_owned() + &renamed.replace("    ", "\t").replace('\n', "\r\n\r\n")
}

fn twins_in(desk: &Desk, out: &str) -> Value {
    let results: Value = serde_json::from_str(&desk.read(&format!("{out}/results.json"))).unwrap();
    results["twins"].clone()
}

#[test]
fn twins_are_told_to_the_teacher_alone_also_across_shards() {
    if !has("python3") {
        return;
    }
    let desk = Desk::workspace("");
    desk.write("class/Ada/echo.py", original())
        .write("class/Bo/mine.py", utf16(&disguised()))
        .write("class/Cy/echo.py", original().replace("> 0 or", ">= 1 or"))
        .write("class/Di/echo.py", SHORT)
        .write("class/Ed/echo.py", SHORT);
    let expected = json!([{ "problem": "echo", "students": ["Ada", "Bo"] }]);
    for _ in ["grading", "regrading"] {
        let ran = desk.judge("grade class -p echo --out out");
        ran.exits(0).says("Twins:\n  echo  Ada, Bo  (");
        ran.says("echo  2 programs that are too short to tell");
        ran.says("the mean is 100 of 100");
        assert_eq!(twins_in(&desk, "out"), expected);
    }
    // A twin reads just what a student without one does.
    let alone = desk.read("out/feedback/Cy.txt");
    assert_eq!(
        desk.read("out/feedback/Ada.txt").replace("Ada", "Cy"),
        alone
    );

    for shard in 1..=2 {
        let line = format!("grade class -p echo --shard {shard}/2 --out shard{shard}");
        desk.judge(&line).exits(0);
        assert_eq!(twins_in(&desk, &format!("shard{shard}")), json!([]));
    }
    desk.judge("merge shard1 shard2 --out merged").exits(0);
    assert_eq!(twins_in(&desk, "merged"), expected);

    desk.write("class/Bo/mine.py", SHORT);
    desk.judge("grade class -p echo --out out").exits(0);
    assert_eq!(twins_in(&desk, "out"), json!([]));
}

#[test]
fn on_a_short_exercise_no_one_is_named() {
    if !has("python3") {
        return;
    }
    let desk = Desk::workspace("");
    for name in ["Ada", "Bo", "Cy"] {
        desk.write(&format!("class/{name}/echo.py"), SHORT);
    }
    let ran = desk.judge("grade class -p echo --out out");
    ran.exits(0)
        .says("Twins:\n  echo  too short to tell\n")
        .never_says("Ada");
    assert_eq!(twins_in(&desk, "out"), json!([]));
}

#[test]
fn the_teachers_code_makes_no_twins_and_hides_none() {
    if !has("python3") {
        return;
    }
    let desk = Desk::workspace("provided = 'provided'");
    desk.write("problems/echo/provided/digits.py", DIGITS);
    for name in ["Ada", "Bo"] {
        desk.write(&format!("class/{name}/digits.py"), DIGITS)
            .write(
                &format!("class/{name}/echo.py"),
                format!("from digits import *\n{MAIN}"),
            );
    }
    desk.write("class/Cy/echo.py", original())
        .write("class/Di/echo.py", original());
    let ran = desk.judge("grade class -p echo --out out");
    ran.says("4 AC").says("echo  too short to tell");
    assert_eq!(twins_in(&desk, "out"), json!([]));

    let helper = "def unused(text):\n    return text.strip()\n";
    desk.write("problems/echo/provided/digits.py", helper)
        .write("pasted/Ada/echo.py", original())
        .write("pasted/Bo/echo.py", format!("{helper}{}", disguised()));
    desk.judge("grade pasted -p echo --out again")
        .says("echo  Ada, Bo  (");
}

#[test]
fn a_team_is_not_its_own_twin() {
    if !has("python3") {
        return;
    }
    let desk = Desk::workspace("");
    desk.write(
        "roster.csv",
        "Name,ID,Group\nAda,101,Red\nBo,102,Red\nCy,103,Blue\n",
    )
    .write("class/Red/echo.py", original())
    .write(
        "class/Blue/echo.py",
        original().replace("> 0 or", ">= 1 or"),
    );
    let line = "grade class -p echo --roster roster.csv --out out";
    desk.judge(line).says("3 AC").never_says("Twins");
    desk.write("class/Blue/echo.py", disguised());
    desk.judge(line).says("echo  Ada, Bo, Cy  (");
}

//! Ctrl-C during a grading.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use std::fs::File;
use std::os::unix::process::ExitStatusExt;

const GRADE: &str = "grade class --cases t --out out -j 1 --time-limit 600s";

#[test]
fn a_cancelled_grading_stops_its_program_keeps_its_results_and_publishes_nothing() {
    let desk = Desk::with_case("1", "1");
    desk.write("class/ada/a.c", ECHO).judge(GRADE).exits(0);
    let grades = desk.read("out/grades.csv");
    desk.write("class/bo/a.c", c(""));
    desk.write("class/cy/a.c", c("sleep(600);"));

    // A shell starts background jobs with SIGINT ignored, and the judge would inherit that.
    let mut command = desk.command_of("env".as_ref(), "--default-signal=INT");
    command.arg(JUDGE).args(GRADE.split(' '));
    command.stdout(File::create(desk.path("screen")).unwrap());
    let mut judge = Background::start(&mut command);
    eventually("two students are stored", || {
        desk.stored_results("out") == 2
    });
    kill_process(Pid::from_raw(judge.id()).unwrap(), Signal::INT).unwrap();
    assert_eq!(judge.wait().signal(), Some(Signal::INT.as_raw()));
    assert!(desk.read("screen").contains("Stopped."));
    assert_eq!(desk.read("out/grades.csv"), grades);

    let resumed = desk.write("class/cy/a.c", ECHO).judge(GRADE);
    resumed.exits(0).says("Ran 1 case and reused 2");
}

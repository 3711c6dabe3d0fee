//! Cases that check less, or give something else, than they seem to.

use super::case_data::DataFile;
use super::case_spec::CaseSpec;
use super::definition::Problem;
use crate::text;

impl Problem {
    pub fn unchecked_case_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(names) = self.names_of(CaseSpec::checks_nothing) {
            warnings.push(format!(
                "nothing is checked in {names}, so any program that ends well passes; \
                 let `judge bless` write NAME.out, or set `exit_code = 0` if that is all"
            ));
        }
        if let Some(names) = self.names_of(expects_an_empty_folder) {
            warnings.push(format!(
                "the NAME.expected/ of {names} holds no file; \
                 put an empty one there for each that `judge bless` should write"
            ));
        }
        if let Some(names) = self.names_of(skips_the_checker) {
            warnings.push(format!(
                "the checker is not asked about {names}; it judges only stdout, so add a NAME.out"
            ));
        }
        let rule = self.settings().comparison_name();
        if let Some(names) = self.names_of(has_an_idle_answer) {
            warnings.push(format!(
                "a program that prints nothing passes {names}; \
                 write an answer that `{rule}` can look for"
            ));
        }
        if let Some(names) = self.names_of(has_an_idle_message) {
            warnings.push(format!(
                "an empty stderr passes the NAME.err of {names}; \
                 write one that `{rule}` can look for"
            ));
        }
        if let Some(names) = self.names_of(gives_a_recoded_file) {
            warnings.push(format!(
                "the NAME.files/ of {names} holds text that is not UTF-8, and programs get it as \
                 UTF-8, so one that opens it in the saved encoding fails; save it as UTF-8 and \
                 tell the students, or set `case_encoding` (\"raw\" gives it as saved)"
            ));
        }
        warnings
    }

    fn names_of(&self, fits: fn(&CaseSpec) -> bool) -> Option<String> {
        let fitting = self.cases().iter().filter(|case| fits(case));
        let names = Vec::from_iter(fitting.map(|case| &case.name));
        (!names.is_empty()).then(|| text::list(names, 5))
    }
}

fn expects_an_empty_folder(case: &CaseSpec) -> bool {
    case.extras.expected_files.is_empty() && case.extras.expected_folder.is_some()
}

fn gives_a_recoded_file(case: &CaseSpec) -> bool {
    case.extras
        .given_files
        .iter()
        .any(DataFile::is_recoded_unasked)
}

fn skips_the_checker(case: &CaseSpec) -> bool {
    let extras = &case.extras;
    let is_unchecked = case.answer.is_absent() && !extras.exit_code().is_failure();
    is_unchecked && extras.settings_file.is_some() && case.rules.checker.is_some()
}

/// As `No solution` is under `numbers`. An empty one is in order where something else is checked.
fn has_an_idle_answer(case: &CaseSpec) -> bool {
    let rule = &case.rules.comparison;
    if !rule.mode.searches() || case.answer.is_absent() {
        return false;
    }
    case.answer.read().is_ok_and(|answer| {
        let is_meant = answer.trim_ascii().is_empty() && case.extras.checks_any();
        !is_meant && rule.finds_in_silence(&answer)
    })
}

fn has_an_idle_message(case: &CaseSpec) -> bool {
    let rule = &case.rules.comparison;
    let message = case.extras.stderr.read();
    message.is_ok_and(|it| !it.trim_ascii().is_empty() && rule.finds_in_silence(&it))
}

//! Which program counts for which problem. Nothing here is built or run.

use super::finder::{Candidate, MAX_PROGRAMS, ProgramFinder};
use super::matching::{Choice, Matching};
use super::problem_names::{ProblemName, ProblemNames};
use super::templates::Greeting;
use crate::grading::download::{Contents, SubmittedFile};
use crate::language::{Languages, SourceFile};
use crate::model::{Note, Unclear, UnreadCause, UnreadFile};

const SUM: usize = 0;
const PRIMES: usize = 1;

/// Knows `sum`, `primes` (also as `q2*`) and `maze`. The first one or two are graded.
fn finder(graded: usize) -> ProgramFinder {
    let problems = [("sum", &[][..]), ("primes", &["q2*"]), ("maze", &[])];
    let names = problems.map(|(id, patterns)| ProblemName::new(id, strings(patterns)));
    ProgramFinder {
        languages: Languages::builtin().unwrap(),
        problems: ProblemNames {
            all: names.into(),
            graded,
        },
        greeting: Greeting::IsATemplate,
        harnesses: Vec::new(),
    }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(ToString::to_string).collect()
}

fn file(name: &str, text: &str) -> SubmittedFile {
    SubmittedFile {
        file: SourceFile {
            name: name.into(),
            bytes: text.into(),
        },
        origin: format!("Ada/{name}"),
    }
}

/// A C program that differs from that of every other name.
fn program(name: &str) -> SubmittedFile {
    file(name, &format!("int main() {{ puts(\"{name}\"); }}"))
}

fn holding(code: impl IntoIterator<Item = SubmittedFile>) -> Contents {
    Contents {
        code: code.into_iter().collect(),
        ..Contents::default()
    }
}

fn programs(names: &[&str]) -> Contents {
    holding(names.iter().copied().map(program))
}

/// A choice, with a program known by its main file.
#[derive(Debug, PartialEq)]
enum Picked {
    Program(String),
    Missing,
    Unclear(Unclear),
}

fn counts(entry: &str) -> Picked {
    Picked::Program(entry.into())
}

fn rivals(entries: &[&str]) -> Picked {
    Picked::Unclear(Unclear::RivalPrograms {
        programs: strings(entries),
    })
}

fn picked(matching: &Matching, problem: usize) -> Picked {
    match matching.choice(problem) {
        Choice::Program(program) => Picked::Program(program.entry),
        Choice::Missing => Picked::Missing,
        Choice::Unclear(cause) => Picked::Unclear(cause),
    }
}

/// What names alone pick, given the teacher's `file` for each graded problem.
fn picks<const N: usize>(contents: &Contents, files: [Option<&str>; N]) -> [Picked; N] {
    let finder = finder(N);
    let matching = Matching::by_name(contents, &finder, files.into());
    std::array::from_fn(|problem| picked(&matching, problem))
}

fn program_for(matching: &Matching, problem: usize) -> Candidate {
    match matching.choice(problem) {
        Choice::Program(program) => program,
        _ => panic!("no program: {:?}", picked(matching, problem)),
    }
}

fn file_names(program: &Candidate) -> Vec<&str> {
    let files = program.source.files.iter();
    files.map(|file| file.name.as_str()).collect()
}

#[test]
fn a_program_goes_to_the_problem_in_its_name_or_folder() {
    assert_eq!(
        picks(&programs(&["primes/main.c", "hw1_SUM.c"]), [None, None]),
        [counts("hw1_SUM.c"), counts("primes/main.c")]
    );
}

#[test]
fn the_innermost_name_decides() {
    assert_eq!(
        picks(&programs(&["sum/primes.c"]), [None, None]),
        [Picked::Missing, counts("sum/primes.c")]
    );
}

#[test]
fn an_id_counts_only_as_a_whole_word() {
    let finder = finder(2);
    assert!(finder.names_a_problem("my-sum.c"));
    assert!(!finder.names_a_problem("summary.c"));
    assert!(!finder.names_a_problem("checksum.c"));
}

#[test]
fn a_pattern_names_a_problem() {
    assert_eq!(
        picks(&programs(&["q2_final.c"]), [None, None]),
        [Picked::Missing, counts("q2_final.c")]
    );
}

#[test]
fn the_only_program_counts_for_the_only_problem_whatever_its_name() {
    for name in ["untitled.c", "maze.c"] {
        assert_eq!(picks(&programs(&[name]), [None]), [counts(name)]);
    }
}

#[test]
fn a_program_for_a_problem_that_is_not_graded_is_set_aside_with_a_note() {
    let finder = finder(1);
    let contents = programs(&["main.c", "maze.c"]);
    let matching = Matching::by_name(&contents, &finder, vec![None]);
    let program = program_for(&matching, SUM);
    assert_eq!(program.entry, "main.c");
    let programs = strings(&["maze.c"]);
    assert_eq!(
        matching.notes(SUM, &program),
        [Note::NotGraded { programs }]
    );
}

#[test]
fn the_samples_place_what_names_do_not() {
    let finder = finder(2);
    let contents = programs(&["a.c", "b.c"]);
    let mut matching = Matching::by_name(&contents, &finder, vec![None, None]);
    assert_eq!(matching.on_trial().len(), 2);
    matching.by_samples(&[vec![PRIMES], vec![SUM]], &[]);
    assert_eq!(picked(&matching, SUM), counts("b.c"));
    assert_eq!(picked(&matching, PRIMES), counts("a.c"));
    let program = "b.c".into();
    assert_eq!(
        matching.notes(SUM, &program_for(&matching, SUM)),
        [Note::MatchedBySamples { program }]
    );
}

#[test]
fn a_program_that_passes_the_samples_of_two_problems_is_left_to_the_teacher() {
    let finder = finder(2);
    let contents = programs(&["a.c"]);
    let mut matching = Matching::by_name(&contents, &finder, vec![None, None]);
    matching.by_samples(&[vec![SUM, PRIMES]], &[]);
    for problem in [SUM, PRIMES] {
        let programs = strings(&["a.c"]);
        let unplaced = Unclear::UnplacedPrograms { programs };
        assert_eq!(picked(&matching, problem), Picked::Unclear(unplaced));
    }
}

#[test]
fn two_programs_for_one_problem_are_rivals() {
    let contents = programs(&["sum_v10.c", "sum_v2.c", "primes.c"]);
    assert_eq!(
        picks(&contents, [None, None]),
        [rivals(&["sum_v2.c", "sum_v10.c"]), counts("primes.c")]
    );
}

#[test]
fn passing_the_samples_makes_a_rival_of_a_named_program() {
    let finder = finder(2);
    let contents = programs(&["other.c", "sum.c"]);
    let mut matching = Matching::by_name(&contents, &finder, vec![None, None]);
    matching.by_samples(&[vec![SUM]], &[]);
    assert_eq!(picked(&matching, SUM), rivals(&["other.c", "sum.c"]));
}

#[test]
fn an_exact_copy_is_no_rival() {
    let text = "int main() {}";
    let contents = holding([file("main.c", text), file("copy/main.c", text)]);
    assert_eq!(picks(&contents, [None]), [counts("main.c")]);
}

#[test]
fn a_helper_goes_with_the_nearest_program() {
    let finder = finder(2);
    let contents = holding([
        file("sum/main.c", "int main() { return f(1); }"),
        file("sum/add.c", "int f(int a) { return a; }"),
        file("primes/main.c", "extern int n; int main() { return n; }"),
        file("primes/sieve.c", "int n; int f(int a) { return 2; }"),
        file("primes/unused.c", "int g() { return 3; }"),
    ]);
    let matching = Matching::by_name(&contents, &finder, vec![None, None]);
    let sum = program_for(&matching, SUM);
    assert_eq!(file_names(&sum), ["add.c", "main.c"]);
    let primes = program_for(&matching, PRIMES);
    assert_eq!(file_names(&primes), ["main.c", "sieve.c"]);
}

#[test]
fn an_imported_module_is_no_program() {
    let code = [file("run.py", "import util"), file("util.py", "x = 1")];
    let found = finder(1).programs(&holding(code));
    assert_eq!(found.len(), 1);
    assert_eq!(file_names(&found[0]), ["run.py", "util.py"]);
}

#[test]
fn an_unfinished_file_named_for_another_problem_is_its_program() {
    let contents = holding([program("sum.c"), file("primes.c", "// to do")]);
    assert_eq!(
        picks(&contents, [None, None]),
        [counts("sum.c"), counts("primes.c")]
    );
}

#[test]
fn the_teachers_file_settles_rivals_by_any_part_of_its_path() {
    let contents = programs(&["draft/main.c", "final/main.c"]);
    for chosen in ["final", "final/main.c", "Ada/final/main.c"] {
        assert_eq!(picks(&contents, [Some(chosen)]), [counts("final/main.c")]);
    }
}

#[test]
fn a_whole_path_outranks_a_part_of_one() {
    let contents = programs(&["main.c", "old/main.c"]);
    assert_eq!(picks(&contents, [Some("main.c")]), [counts("main.c")]);
}

#[test]
fn the_teachers_file_outranks_its_name_and_counts_once() {
    assert_eq!(
        picks(&programs(&["primes.c"]), [Some("primes.c"), None]),
        [counts("primes.c"), Picked::Missing]
    );
}

#[test]
fn the_teachers_file_must_fit_one_program() {
    let names = ["a/main.c", "b/main.c"];
    let contents = programs(&names);
    let ambiguous = Unclear::ChosenFileIsAmbiguous {
        chosen: "main.c".into(),
        programs: strings(&names),
    };
    let missing = Unclear::ChosenFileIsMissing {
        chosen: "ain.c".into(),
        files: strings(&names),
    };
    assert_eq!(
        picks(&contents, [Some("main.c"), Some("ain.c")]),
        [Picked::Unclear(ambiguous), Picked::Unclear(missing)]
    );
}

#[test]
fn an_earlier_attempt_counts_only_if_the_teacher_says_so() {
    let contents = Contents {
        earlier: vec![program("primes.c")],
        ..programs(&["sum.c"])
    };
    let path = "Ada/primes.c".into();
    let doubt = Picked::Unclear(Unclear::OnlyInEarlierAttempt { path });
    assert_eq!(picks(&contents, [None, None]), [counts("sum.c"), doubt]);
    assert_eq!(
        picks(&contents, [None, Some("primes.c")]),
        [counts("sum.c"), counts("primes.c")]
    );
}

#[test]
fn a_document_raises_doubt_only_where_it_may_be_the_work() {
    let mut contents = programs(&["sum.c"]);
    contents.others = strings(&["report.pdf"]);
    assert_eq!(picks(&contents, [None, None])[PRIMES], Picked::Missing);

    contents.others = strings(&["primes.pdf"]);
    let files = vec![UnreadFile {
        name: "primes.pdf".into(),
        cause: UnreadCause::NotSource,
    }];
    let doubt = Picked::Unclear(Unclear::NoProgram { files });
    assert_eq!(picks(&contents, [None, None])[PRIMES], doubt);
}

#[test]
fn among_too_many_programs_only_the_teacher_chooses() {
    let contents = holding((0..=MAX_PROGRAMS).map(|number| program(&format!("try{number}.c"))));
    let too_many = Picked::Unclear(Unclear::TooManyPrograms {
        limit: MAX_PROGRAMS,
    });
    assert_eq!(
        picks(&contents, [Some("try3.c"), None]),
        [counts("try3.c"), too_many]
    );
}

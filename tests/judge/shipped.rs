//! The two shipped problems, held against brute force written from their statements.

use crate::support::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

type Grid = [[i32; 9]; 9];

fn is_solved(grid: &Grid) -> bool {
    let cells = || (0..9).flat_map(|row| (0..9).map(move |column| (row, column)));
    cells().all(|(r, c)| {
        let clashes = |(s, d): (usize, usize)| {
            (r, c) != (s, d)
                && (r == s || c == d || (r / 3, c / 3) == (s / 3, d / 3))
                && grid[r][c] == grid[s][d]
        };
        (1..=9).contains(&grid[r][c]) && !cells().any(clashes)
    })
}

fn solved_grids() -> impl Strategy<Value = Grid> {
    let three = || Just(vec![0, 1, 2]).prop_shuffle();
    let lines = || {
        (three(), [three(), three(), three()]).prop_map(|(bands, within)| {
            (0..9)
                .map(|i| bands[i / 3] * 3 + within[i / 3][i % 3])
                .collect::<Vec<usize>>()
        })
    };
    (
        lines(),
        lines(),
        Just((1..=9).collect::<Vec<i32>>()).prop_shuffle(),
    )
        .prop_map(|(rows, columns, digits)| {
            std::array::from_fn(|r| {
                std::array::from_fn(|c| digits[(rows[r] * 3 + rows[r] / 3 + columns[c]) % 9])
            })
        })
}

fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

fn join(numbers: &[i32]) -> String {
    numbers
        .iter()
        .map(i32::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn reference_passes(desk: &Desk, problem: &str) {
    Ran::of(
        desk.command("test --cases t")
            .arg(format!("{REPOSITORY}/problems/{problem}/reference.rs")),
    )
    .exits(0);
}

#[test]
fn the_references_pass_every_case() {
    let report = Ran::of(Desk::new().command("--json - -C").arg(REPOSITORY))
        .exits(0)
        .never_says("warning")
        .json();
    for (submission, problem) in report["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .zip(["sudoku-check", "sudoku-fix"])
    {
        assert_eq!(submission["problem"], problem);
        assert!(submission["cases"].as_array().unwrap().len() >= 100);
    }
}

#[test]
fn the_check_reference_agrees_with_brute_force() {
    let change = (
        0..4,
        0..9usize,
        0..9usize,
        0..9usize,
        prop_oneof![-1..=11, -1000..=1000],
    );
    let (desk, mut solved) = (Desk::new(), 0);
    for (index, (mut grid, changes)) in
        samples((solved_grids(), prop::collection::vec(change, 0..3)), 400)
            .into_iter()
            .enumerate()
    {
        for (kind, a, b, c, value) in changes {
            match kind {
                0 => grid[a][b] = value,
                1 => grid.swap(a, b),
                2 => grid[a].swap(b, c),
                _ => (grid[a][c], grid[b][c]) = (grid[b][c], grid[a][c]),
            }
        }
        solved += usize::from(is_solved(&grid));
        desk.case(
            &format!("t/{index}"),
            grid.map(|row| join(&row)).join("\n"),
            if is_solved(&grid) { "Yes" } else { "No" },
        );
    }
    assert!((100..300).contains(&solved));
    reference_passes(&desk, "sudoku-check");
}

#[test]
fn the_fix_reference_agrees_with_brute_force_single_or_double_spaced() {
    let (mut drawn, mut answer) = (Vec::new(), String::new());
    for (index, (mut grid, row, column, shift)) in
        samples((solved_grids(), 0..9usize, 0..9usize, 0..8), 100)
            .into_iter()
            .enumerate()
    {
        grid[row][column] = (grid[row][column] + shift) % 9 + 1;
        for (r, c, digit) in (0..729).map(|n| (n / 81, n / 9 % 9, n as i32 % 9 + 1)) {
            let mut tried = grid;
            tried[r][c] = digit;
            if is_solved(&tried) {
                answer += &format!("Case #{}: ({},{},{digit})\n", index + 1, r + 1, c + 1);
            }
        }
        let rows = grid.map(|row| row.chunks(3).map(join).collect::<Vec<_>>().join(" | ") + "\n");
        drawn.push(
            rows.chunks(3)
                .map(<[String]>::concat)
                .collect::<Vec<_>>()
                .join("-------|-------|-------\n"),
        );
    }
    let desk = Desk::with_case(&format!("100\n{}", drawn.join("\n")), &answer);
    desk.case(
        "t/double",
        format!("100\n{}", drawn.concat()).replace('\n', "\n\n"),
        &answer,
    );
    reference_passes(&desk, "sudoku-fix");
}

#[test]
fn a_constant_answer_earns_at_most_ten() {
    for word in ["Yes", "No"] {
        let desk = Desk::new();
        let ran = Ran::of(
            desk.write("a.c", c(&format!("puts({word:?});")))
                .command("test a.c -p sudoku-check --json - -C")
                .arg(REPOSITORY),
        );
        assert!(ran.is("WA").submission()["score"].as_f64().unwrap() <= 10.0);
    }
}

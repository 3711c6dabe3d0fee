//! The two shipped problems, held against brute force written from their statements.

use crate::support::*;
use proptest::prelude::*;

type Grid = [[i32; 9]; 9];
/// A row and a column, from 0.
type Cell = (usize, usize);

fn cells() -> impl Iterator<Item = Cell> {
    (0..81).map(|index| (index / 9, index % 9))
}

/// Whether two cells hold the same number in one row, column or box.
fn clash(grid: &Grid, (r, c): Cell, (s, d): Cell) -> bool {
    let are_peers = r == s || c == d || (r / 3, c / 3) == (s / 3, d / 3);
    (r, c) != (s, d) && are_peers && grid[r][c] == grid[s][d]
}

fn is_solved(grid: &Grid) -> bool {
    for (row, column) in cells() {
        let is_digit = (1..=9).contains(&grid[row][column]);
        if !is_digit || cells().any(|other| clash(grid, (row, column), other)) {
            return false;
        }
    }
    true
}

fn orders_of_three() -> impl Strategy<Value = Vec<usize>> {
    Just(vec![0, 1, 2]).prop_shuffle()
}

/// Orders of the rows, or of the columns, that keep each band of three together.
fn orders_of_lines() -> impl Strategy<Value = [usize; 9]> {
    let within = [orders_of_three(), orders_of_three(), orders_of_three()];
    (orders_of_three(), within).prop_map(|(bands, within)| {
        std::array::from_fn(|line| bands[line / 3] * 3 + within[line / 3][line % 3])
    })
}

fn solved_grids() -> impl Strategy<Value = Grid> {
    let digits = Just(Vec::from_iter(1..=9)).prop_shuffle();
    (orders_of_lines(), orders_of_lines(), digits).prop_map(|(rows, columns, digits)| {
        rows.map(|row| columns.map(|column| digits[(row * 3 + row / 3 + column) % 9]))
    })
}

fn join(numbers: &[i32]) -> String {
    let words: Vec<_> = numbers.iter().map(i32::to_string).collect();
    words.join(" ")
}

fn reference_passes(desk: &Desk, problem: &str) {
    let reference = format!("{REPOSITORY}/problems/{problem}/reference.rs");
    Ran::of(desk.command("test --cases t").arg(reference)).exits(0);
}

#[test]
fn the_references_pass_every_case() {
    let ran = Desk::new().judge(&format!("--json - -C {REPOSITORY:?}"));
    let report = ran.exits(0).never_says("warning").json();
    for (index, problem) in ["sudoku-check", "sudoku-fix"].into_iter().enumerate() {
        let submission = &report["submissions"][index];
        assert_eq!(submission["problem"], problem);
        assert!(submission["cases"].as_array().unwrap().len() >= 100);
    }
}

#[test]
fn the_check_reference_agrees_with_brute_force() {
    let value = prop_oneof![-1..=11, -1000..=1000];
    let change = (0..4, 0..9usize, 0..9usize, 0..9usize, value);
    let trials = samples((solved_grids(), prop::collection::vec(change, 0..3)), 400);
    let desk = Desk::new();
    let mut solved = 0;
    for (index, (mut grid, changes)) in trials.into_iter().enumerate() {
        for (kind, a, b, c, value) in changes {
            match kind {
                0 => grid[a][b] = value,
                1 => grid.swap(a, b),
                2 => grid[a].swap(b, c),
                _ => (grid[a][c], grid[b][c]) = (grid[b][c], grid[a][c]),
            }
        }
        let input = grid.map(|row| join(&row)).join("\n");
        let answer = if is_solved(&grid) { "Yes" } else { "No" };
        solved += usize::from(answer == "Yes");
        desk.case(&format!("t/{index}"), input, answer);
    }
    assert!((100..300).contains(&solved));
    reference_passes(&desk, "sudoku-check");
}

/// Every change of one cell that solves `grid`, as `(row,column,digit)`.
fn repairs(grid: &Grid) -> Vec<String> {
    let mut repairs = Vec::new();
    for (row, column) in cells() {
        for digit in 1..=9 {
            let mut tried = *grid;
            tried[row][column] = digit;
            if is_solved(&tried) {
                repairs.push(format!("({},{},{digit})", row + 1, column + 1));
            }
        }
    }
    repairs
}

fn draw_with_rules(grid: &Grid) -> String {
    let mut drawing = String::new();
    for (index, row) in grid.iter().enumerate() {
        if index == 3 || index == 6 {
            drawing += "-------|-------|-------\n";
        }
        let boxes: Vec<_> = row.chunks(3).map(join).collect();
        drawing += &format!("{}\n", boxes.join(" | "));
    }
    drawing
}

#[test]
fn the_fix_reference_agrees_with_brute_force_single_or_double_spaced() {
    let trials = samples((solved_grids(), 0..9usize, 0..9usize, 0..8), 100);
    let (mut drawn, mut answer) = (Vec::new(), String::new());
    for (index, (mut grid, row, column, shift)) in trials.into_iter().enumerate() {
        grid[row][column] = (grid[row][column] + shift) % 9 + 1;
        for repair in repairs(&grid) {
            answer += &format!("Case #{}: {repair}\n", index + 1);
        }
        drawn.push(draw_with_rules(&grid));
    }
    let single = format!("100\n{}", drawn.join("\n"));
    let double = format!("100\n{}", drawn.concat()).replace('\n', "\n\n");
    let desk = Desk::with_case(&single, &answer);
    desk.case("t/double", double, &answer);
    reference_passes(&desk, "sudoku-fix");
}

#[test]
fn a_constant_answer_earns_at_most_ten() {
    let desk = Desk::new();
    for word in ["Yes", "No"] {
        desk.write("a.c", c(&format!("puts({word:?});")));
        let ran = desk.judge(&format!(
            "test a.c -p sudoku-check --json - -C {REPOSITORY:?}"
        ));
        assert!(ran.is("WA").score().as_f64().unwrap() <= 10.0);
    }
}

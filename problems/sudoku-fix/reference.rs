//! Reference solution: the wrong cell is where the row and the column that miss 45 cross.

use std::io::{self, Read};
use std::process::ExitCode;

/// Changing one digit always changes a sum, so here sums are enough.
const UNIT_SUM: i32 = 45;

/// The wrong cell's row and column, counted from 1, and the digit that belongs there.
fn repair(grid: &[i32]) -> Option<(usize, usize, i32)> {
    let row_sum = |row: usize| grid[row * 9..][..9].iter().sum::<i32>();
    let column_sum = |column: usize| grid[column..].iter().step_by(9).sum::<i32>();
    let row = (0..9).find(|&row| row_sum(row) != UNIT_SUM)?;
    let column = (0..9).find(|&column| column_sum(column) != UNIT_SUM)?;
    let digit = grid[row * 9 + column] + UNIT_SUM - row_sum(row);
    Some((row + 1, column + 1, digit))
}

fn solve() -> Option<String> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).ok()?;
    // Only the numbers matter, so any amount of blank lines and rules between them will do.
    let mut words = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|word| !word.is_empty());
    let count: usize = words.next()?.parse().ok()?;
    let cells: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let mut grids = cells.chunks_exact(81);
    let mut answer = String::new();
    for case in 1..=count {
        let (row, column, digit) = repair(grids.next()?)?;
        answer += &format!("Case #{case}: ({row},{column},{digit})\n");
    }
    Some(answer)
}

fn main() -> ExitCode {
    let Some(answer) = solve() else {
        eprintln!("expected T, then T grids with one wrong cell each");
        return ExitCode::FAILURE;
    };
    print!("{answer}");
    ExitCode::SUCCESS
}

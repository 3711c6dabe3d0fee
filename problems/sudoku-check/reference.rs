//! Reference solution: a unit is right when its digits set all nine bits of a mask.

use std::io::{self, Read};
use std::process::ExitCode;

const ALL_DIGITS: u16 = 0b11_1111_1110;

fn is_solved(cells: &[i64]) -> bool {
    // Nine rows, then nine columns, then nine boxes.
    let mut masks = [0u16; 27];
    for (index, &value) in cells.iter().enumerate() {
        if !(1..=9).contains(&value) {
            return false;
        }
        let (row, column) = (index / 9, index % 9);
        for unit in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
            masks[unit] |= 1 << value;
        }
    }
    masks.iter().all(|&mask| mask == ALL_DIGITS)
}

fn read_cells() -> Option<Vec<i64>> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).ok()?;
    let cells: Vec<i64> = text
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    (cells.len() == 81).then_some(cells)
}

fn main() -> ExitCode {
    let Some(cells) = read_cells() else {
        eprintln!("expected 81 integers");
        return ExitCode::FAILURE;
    };
    println!("{}", if is_solved(&cells) { "Yes" } else { "No" });
    ExitCode::SUCCESS
}

//! Prints grids with one wrong cell each: `generator SEED [KIND [NUMBER]]`.

use std::io::{self, Write};
use std::process::ExitCode;

type Grid = [u8; 81];

const MAX_GRIDS: usize = 1000;
const USAGE: &str = "\
usage: generator SEED [KIND [NUMBER]]
  cell N       one grid, wrong in cell N (0 to 80, in reading order)
  random T     T unrelated grids (1 to 1000, as below)
  identical T  one grid, T times
  same-grid T  one solution, spoiled in T ways
  same-cell T  T solutions, all spoiled in one cell
  forward T    the wrong cell moves from the first cell to the last
  backward T   the wrong cell moves from the last cell to the first
  pattern T    the textbook solution whose rows are rotations of 1 to 9
  sweep T      from T = 729: every cell with every right digit, every wrong digit,
               and every place of the repeat in its row and in its column";

/// Consecutive seeds take turns over these.
const SCHEDULE: [&str; 13] = [
    "cell",
    "random",
    "cell",
    "identical",
    "cell",
    "same-grid",
    "random",
    "same-cell",
    "cell",
    "forward",
    "backward",
    "pattern",
    "sweep",
];

/// SplitMix64, so that a seed means the same on every machine.
struct Rng(u64);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    fn shuffled<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        for last in 1..N {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// An order of the rows, or of the columns, that keeps a solution a solution.
    fn line_order(&mut self) -> [usize; 9] {
        let thirds = self.shuffled([[0, 1, 2], [3, 4, 5], [6, 7, 8]]);
        let thirds = thirds.map(|third| self.shuffled(third));
        std::array::from_fn(|line| thirds[line / 3][line % 3])
    }

    /// Mostly a few grids, so that a failure is easy to read; now and then the limit.
    fn count(&mut self) -> usize {
        match self.below(40) {
            0 => MAX_GRIDS,
            1 => 100 + self.below(200),
            2..=9 => 9 + self.below(12),
            _ => 2 + self.below(4),
        }
    }
}

/// Fills the grid from `cell` on; `used` has a bit for each digit in each row, column and box.
fn fill(rng: &mut Rng, grid: &mut Grid, used: &mut [u16; 27], cell: usize) -> bool {
    if cell == 81 {
        return true;
    }
    let (row, column) = (cell / 9, cell % 9);
    let units = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
    for digit in rng.shuffled([1, 2, 3, 4, 5, 6, 7, 8, 9]) {
        let bit = 1 << digit;
        if units.iter().all(|&unit| used[unit] & bit == 0) {
            grid[cell] = digit;
            units.iter().for_each(|&unit| used[unit] ^= bit);
            if fill(rng, grid, used, cell + 1) {
                return true;
            }
            units.iter().for_each(|&unit| used[unit] ^= bit);
        }
    }
    false
}

fn solved(rng: &mut Rng) -> Grid {
    let mut grid = [0; 81];
    fill(rng, &mut grid, &mut [0; 27], 0);
    grid
}

fn pattern() -> Grid {
    std::array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1) as u8)
}

/// The digit `steps` after this one, where 1 follows 9.
fn rotated(digit: u8, steps: usize) -> u8 {
    ((usize::from(digit) - 1 + steps) % 9 + 1) as u8
}

fn spoiled(rng: &mut Rng, mut grid: Grid, cell: usize) -> Grid {
    grid[cell] = rotated(grid[cell], 1 + rng.below(8));
    grid
}

fn fresh(rng: &mut Rng, cell: usize) -> Grid {
    let grid = solved(rng);
    spoiled(rng, grid, cell)
}

/// Each of a cell's nine visits has other digits, and other places for the two repeats.
fn swept(rng: &mut Rng, index: usize) -> Grid {
    // A stride with no factor in common with 81 visits every cell, in a scattered order.
    let (cell, visit) = (index * 38 % 81, index / 81);
    let (row, column) = (cell / 9, cell % 9);
    let repeats = |visit: usize, shift: usize| {
        let other_column = (column + 1 + visit % 8) % 9;
        let other_row = (row + 1 + (visit + shift) % 8) % 9;
        let same_box = other_column / 3 == column / 3 && other_row / 3 == row / 3;
        (!same_box).then_some((row * 9 + other_column, other_row * 9 + column))
    };
    // The repeats cannot both be in the cell's box. A shift of 4 always avoids that.
    let (in_row, in_column) = (cell + visit / 8..)
        .find(|&shift| (0..8).all(|visit| repeats(visit, shift).is_some()))
        .and_then(|shift| repeats(visit, shift))
        .expect("one of any eight shifts fits");
    let mut grid = solved(rng);
    while grid[in_row] != grid[in_column] {
        let (rows, columns) = (rng.line_order(), rng.line_order());
        grid = std::array::from_fn(|cell| grid[rows[cell / 9] * 9 + columns[cell % 9]]);
    }
    let right = rotated(1, visit + cell);
    let wrong = rotated(right, 1 + cell / 9 % 8);
    for (target, digit) in [(cell, right), (in_row, wrong)] {
        let old = grid[target];
        grid = grid.map(|value| match value {
            _ if value == old => digit,
            _ if value == digit => old,
            _ => value,
        });
    }
    grid[cell] = wrong;
    grid
}

fn grids(rng: &mut Rng, kind: &str, number: Option<usize>) -> Option<Vec<Grid>> {
    if kind == "cell" {
        let cell = number.unwrap_or_else(|| rng.below(81));
        return (cell < 81).then(|| vec![fresh(rng, cell)]);
    }
    let count = number.unwrap_or_else(|| rng.count());
    if !(1..=MAX_GRIDS).contains(&count) {
        return None;
    }
    let (shared_grid, shared_cell) = (solved(rng), rng.below(81));
    let shared_puzzle = spoiled(rng, shared_grid, shared_cell);
    let make = |index: usize| {
        let any_cell = rng.below(81);
        let progress = index * 80 / (count - 1).max(1);
        Some(match kind {
            "random" => fresh(rng, any_cell),
            "identical" => shared_puzzle,
            "same-grid" => spoiled(rng, shared_grid, any_cell),
            "same-cell" => fresh(rng, shared_cell),
            "forward" => fresh(rng, progress),
            "backward" => fresh(rng, 80 - progress),
            "pattern" => spoiled(rng, pattern(), any_cell),
            "sweep" => swept(rng, index),
            _ => return None,
        })
    };
    (0..count).map(make).collect()
}

fn draw(grid: &Grid) -> String {
    let mut text = String::new();
    for (cell, digit) in grid.iter().enumerate() {
        if cell == 27 || cell == 54 {
            text += "-------|-------|-------\n";
        }
        text.push(char::from(b'0' + digit));
        text += match cell % 9 {
            8 => "\n",
            2 | 5 => " | ",
            _ => " ",
        };
    }
    text
}

fn generate(arguments: &[String]) -> Option<Vec<Grid>> {
    let (seed, rest) = arguments.split_first()?;
    let seed: u64 = seed.parse().ok()?;
    let (kind, number) = match rest {
        [] => match SCHEDULE[(seed % SCHEDULE.len() as u64) as usize] {
            "cell" => ("cell", Some((seed % 81) as usize)),
            kind => (kind, None),
        },
        [kind] => (kind.as_str(), None),
        [kind, number] => (kind.as_str(), Some(number.parse().ok()?)),
        _ => return None,
    };
    grids(&mut Rng(seed), kind, number)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let Some(grids) = generate(&arguments) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let drawings: Vec<String> = grids.iter().map(draw).collect();
    let text = format!("{}\n{}", grids.len(), drawings.join("\n"));
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}

//! Prints one grid, solved or broken in a chosen way: `generator SEED [KIND [POSITION]]`.

// A "unit" is a row, a column or a box; a "band" is three boxes side by side and a "stack" is
// three on top of each other. The rows of a band hold the same numbers as its boxes, and so do
// the columns of a stack, so a unit is never broken alone. Draw a graph on a root, the bands and
// the stacks, in which a row joins the root to its band, a box joins its band to its stack and a
// column joins its stack to the root. The smallest sets of units that can be broken are the
// cycles of that graph, and most kinds below pick a cycle and break nothing else.

use std::io::{self, Write};
use std::process::ExitCode;

type Grid = [i32; 81];
/// How many times each of the 27 units must hold each digit; index 0 is unused.
type Quotas = [[i32; 10]; 27];
/// Units, each with the direction (1 or -1) in which the cycle walks its edge.
type Cycle = Vec<(usize, i32)>;
/// Two sets of digits: a broken unit lacks one set and holds the other twice.
type Trade = (&'static [usize], &'static [usize]);

/// The first unit of each sort.
const ROW: usize = 0;
const COLUMN: usize = 9;
const BOX: usize = 18;

struct Kind {
    name: &'static str,
    /// How many seeds of each round go to this kind.
    weight: u64,
    positions: usize,
    make: fn(&mut Rng, usize) -> Grid,
}

const fn kind(
    name: &'static str,
    weight: u64,
    positions: usize,
    make: fn(&mut Rng, usize) -> Grid,
) -> Kind {
    Kind {
        name,
        weight,
        positions,
        make,
    }
}

const KINDS: &[Kind] = &[
    kind("valid", 4, 1, |rng, _| solved(rng)),
    kind("pattern", 1, 4, |_, at| pattern(at)),
    kind("rows", 4, 9, |rng, at| swap(rng, &lines(ROW, at))),
    kind("columns", 4, 9, |rng, at| swap(rng, &lines(COLUMN, at))),
    kind("boxes", 5, 15, |rng, at| swap(rng, &boxes(at))),
    kind("cell", 3, 81, |rng, at| swap(rng, &cell(at))),
    kind("corner", 2, 5, corner),
    kind("mixed", 2, 7, mixed),
    kind("trade", 3, 3 * TRADES.len(), checksum_trade),
    kind("triples", 1, 3, triples),
    kind("multiset", 2, MULTISETS.len(), multiset),
    kind("repeat", 1, 3, repeat),
    kind("range-cell", 4, DISGUISES.len(), range_cell),
    kind("range-digit", 2, DISGUISES.len(), range_digit),
    kind("range-set", 2, RANGE_SETS.len(), range_set),
    kind("noise", 1, 2, noise),
];

const TRADES: &[Trade] = &[
    (&[1, 6, 8], &[2, 4, 9]), // same sum, xor and sum of squares
    (&[2, 6], &[3, 4]),       // same product; 1 and 9 stay
    (&[2, 5], &[3, 4]),       // same sum and xor; 1 and 9 stay
    (&[2, 6, 7], &[3, 4, 8]), // same sum and sum of squares; 1 and 9 stay
];

/// Each shares the named checksums with 1 to 9. None shares both sum of squares and product.
const MULTISETS: &[[i32; 9]] = &[
    [5, 5, 5, 5, 5, 5, 5, 5, 5], // sum
    [1, 2, 4, 4, 4, 5, 7, 9, 9], // sum, product, least and greatest
    [1, 3, 3, 4, 4, 6, 6, 9, 9], // sum, squares, xor, least and greatest
    [1, 3, 3, 3, 4, 7, 8, 8, 8], // sum, squares and cubes
    [1, 1, 4, 5, 5, 5, 7, 8, 9], // sum, cubes, least and greatest
    [1, 1, 1, 5, 5, 5, 9, 9, 9], // sum, least, median and greatest; every count is odd
    [1, 2, 2, 5, 5, 5, 8, 8, 9], // sum; when sorted, opposite ends add up to 10
    [1, 1, 1, 1, 1, 1, 1, 1, 1], // xor
    [9, 9, 9, 9, 9, 9, 9, 9, 9], // greatest
];

/// Each passes the named tests, so that a program which relies on them must also test the range.
const RANGE_SETS: &[[i32; 9]] = &[
    [0, 1, 2, 3, 4, 5, 6, 7, 8],        // distinct and consecutive
    [2, 3, 4, 5, 6, 7, 8, 9, 10],       // distinct and consecutive
    [0, 2, 3, 4, 5, 6, 7, 8, 10],       // distinct, sum
    [-1, 2, 3, 4, 5, 6, 7, 8, 11],      // distinct, sum, neither 0 nor 10
    [-3, -1, 1, 2, 7, 8, 9, 10, 12],    // distinct, sum, product, xor
    [-7, -5, -3, -1, 2, 4, 6, 8, 9],    // distinct, squares, product, xor
    [1, 3, 3, 4, 4, 4, 7, 9, 10],       // positive, sum, product, xor
    [-1000, 2, 3, 4, 5, 6, 7, 8, 1000], // distinct, the limits of the input
];

/// Numbers outside 1 to 9 that a careless program takes for the digit, or overlooks.
const DISGUISES: &[fn(i32) -> i32] = &[
    |_| 0,               // an "empty" cell
    |_| 10,              // just too large
    |_| -1,              // a common "not seen" marker
    |digit| -digit,      // abs(), squares, or a reader that skips the sign
    |digit| digit - 9,   // a negative index into a list of 9
    |digit| digit - 10,  // ... of 10
    |digit| digit - 11,  // ... of 11
    |digit| digit + 9,   // remainder by 9
    |digit| digit + 10,  // last digit only
    |digit| digit * 10,  // first digit only
    |digit| digit + 32,  // a 32-bit shift wraps
    |digit| digit - 64,  // so does a 64-bit one
    |digit| digit + 256, // a byte wraps
    |digit| digit - 256,
    |_| 1000,
    |_| -1000,
];

/// The four corners and the centre, where loop bounds go wrong.
const CORNERS: [usize; 5] = [0, 8, 40, 72, 80];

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

    fn digits(&mut self) -> [usize; 9] {
        self.shuffled([1, 2, 3, 4, 5, 6, 7, 8, 9])
    }

    /// A digit, with extra weight on 1 and 9, where range tests go wrong.
    fn edgy_digit(&mut self) -> i32 {
        [1, 9, 1 + self.below(9) as i32][self.below(3)]
    }
}

fn units_of(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [ROW + row, COLUMN + column, BOX + row / 3 * 3 + column / 3]
}

fn cell_of(unit: usize, place: usize) -> usize {
    let index = unit % 9;
    match unit - index {
        ROW => index * 9 + place,
        COLUMN => place * 9 + index,
        _ => (index / 3 * 3 + place / 3) * 9 + index % 3 * 3 + place % 3,
    }
}

/// A backtracking search for a grid that meets given quotas.
struct Search {
    grid: Grid,
    left: Quotas,
    steps: u32,
}

impl Search {
    fn new(left: Quotas) -> Self {
        // Starting again is far quicker than digging out of a bad start.
        let steps = 300;
        let grid = [0; 81];
        Self { grid, left, steps }
    }

    fn fits(&self, cell: usize, digit: usize) -> bool {
        let units = units_of(cell);
        units.iter().all(|&unit| self.left[unit][digit] > 0)
    }

    fn place(&mut self, cell: usize, digit: usize) -> bool {
        if self.grid[cell] != 0 || !self.fits(cell, digit) {
            return false;
        }
        self.grid[cell] = digit as i32;
        for unit in units_of(cell) {
            self.left[unit][digit] -= 1;
        }
        true
    }

    fn clear(&mut self, cell: usize) {
        for unit in units_of(cell) {
            self.left[unit][self.grid[cell] as usize] += 1;
        }
        self.grid[cell] = 0;
    }

    fn fill(&mut self, rng: &mut Rng) -> bool {
        let tightest = (0..81)
            .filter(|&cell| self.grid[cell] == 0)
            .min_by_key(|&cell| (1..=9).filter(|&digit| self.fits(cell, digit)).count());
        let Some(cell) = tightest else {
            return true;
        };
        for digit in rng.digits() {
            if self.steps > 0 && self.place(cell, digit) {
                self.steps -= 1;
                if self.fill(rng) {
                    return true;
                }
                self.clear(cell);
            }
        }
        false
    }
}

fn meeting(rng: &mut Rng, quotas: Quotas) -> Grid {
    loop {
        let mut search = Search::new(quotas);
        if search.fill(rng) {
            return search.grid;
        }
    }
}

fn solved(rng: &mut Rng) -> Grid {
    meeting(rng, [[1; 10]; 27])
}

/// The textbook solution whose rows are rotations of 1 to 9: plain, transposed or reversed.
fn pattern(position: usize) -> Grid {
    std::array::from_fn(|cell| {
        let (row, column) = match position % 2 {
            0 => (cell / 9, cell % 9),
            _ => (cell % 9, cell / 9),
        };
        let offset = ((row * 3 + row / 3 + column) % 9) as i32;
        if position < 2 { 1 + offset } else { 9 - offset }
    })
}

/// Two of three things.
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// Two rows of one band, or two columns of one stack.
fn lines(sort: usize, position: usize) -> Cycle {
    let start = sort + position / 3 * 3;
    let (first, second) = PAIRS[position % 3];
    vec![(start + first, 1), (start + second, -1)]
}

/// Positions 0 to 8 are the rectangles of four boxes, 9 to 14 the hexagons of six.
fn boxes(position: usize) -> Cycle {
    let at = |band: usize, stack: usize, direction| (BOX + band * 3 + stack % 3, direction);
    if position < 9 {
        let ((top, bottom), (left, right)) = (PAIRS[position / 3], PAIRS[position % 3]);
        return vec![
            at(top, left, 1),
            at(top, right, -1),
            at(bottom, right, 1),
            at(bottom, left, -1),
        ];
    }
    // A hexagon spares one box in each band and each stack.
    let step = if position < 12 { 1 } else { 2 };
    let pair = |band| {
        let spared = position + band * step;
        [at(band, spared + 1, 1), at(band, spared + 2, -1)]
    };
    (0..3).flat_map(pair).collect()
}

/// The row, column and box of one cell.
fn cell(position: usize) -> Cycle {
    units_of(position).map(|unit| (unit, 1)).to_vec()
}

fn traded(cycle: &Cycle, lost: &[usize], doubled: &[usize]) -> Quotas {
    let mut quotas = [[1; 10]; 27];
    for &(unit, direction) in cycle {
        for (&lost, &doubled) in lost.iter().zip(doubled) {
            quotas[unit][lost] -= direction;
            quotas[unit][doubled] += direction;
        }
    }
    quotas
}

/// Gives each unit of the cycle one repeated digit. Often the repeat is pinned to the same one
/// or two places in all of them, since a loop that skips a place skips it in every unit.
fn swap(rng: &mut Rng, cycle: &Cycle) -> Grid {
    let pins = rng.below(3);
    let mut attempts = 0;
    loop {
        attempts += 1;
        let [lost, doubled, ..] = rng.digits();
        let mut places = rng.shuffled([0, 1, 2, 3, 4, 5, 6, 7, 8]);
        if rng.below(2) == 0 {
            places[0] = 8 * rng.below(2);
        }
        // Some cycles leave no room for pins.
        let places = &places[..if attempts < 30 { pins } else { 0 }];
        let mut search = Search::new(traded(cycle, &[lost], &[doubled]));
        let pinned = cycle.iter().all(|&(unit, direction)| {
            let digit = if direction > 0 { doubled } else { lost };
            places.iter().all(|&place| {
                let cell = cell_of(unit, place);
                search.grid[cell] == digit as i32 || search.place(cell, digit)
            })
        });
        if pinned && search.fill(rng) {
            return search.grid;
        }
    }
}

/// A solution with another digit in one corner or in the centre.
fn corner(rng: &mut Rng, position: usize) -> Grid {
    let (lost, doubled) = loop {
        let pair = (rng.edgy_digit(), rng.edgy_digit());
        if pair.0 != pair.1 {
            break pair;
        }
    };
    let mut grid = solved_with(rng, CORNERS[position], lost);
    grid[CORNERS[position]] = doubled;
    grid
}

fn solved_with(rng: &mut Rng, cell: usize, digit: i32) -> Grid {
    let grid = solved(rng);
    grid.map(|value| (value - grid[cell] + digit + 8) % 9 + 1)
}

/// A path of two to five boxes, closed by a row or a column at each end.
fn mixed(rng: &mut Rng, position: usize) -> Grid {
    let (length, from_stack) = [(2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (4, 1), (5, 0)][position];
    let (bands, stacks) = (rng.shuffled([0, 1, 2]), rng.shuffled([0, 1, 2]));
    // The path visits bands at even steps and stacks at odd ones.
    let node = |step: usize| [bands, stacks][step % 2][step / 2];
    let sign = |step: usize| [1, -1][step % 2];
    let mut line = |step: usize| [ROW, COLUMN][step % 2] + node(step) * 3 + rng.below(3);
    let (first, last) = (from_stack, from_stack + length);
    let mut cycle = vec![(line(first), sign(first)), (line(last), -sign(last))];
    for step in first..last {
        let (band, stack) = (node(step + step % 2), node(step + 1 - step % 2));
        cycle.push((BOX + band * 3 + stack, sign(step)));
    }
    swap(rng, &cycle)
}

/// Breaks only rows, only columns or only boxes, and keeps their checksums.
fn checksum_trade(rng: &mut Rng, position: usize) -> Grid {
    let (lost, doubled) = TRADES[position / 3];
    let cycle = match position % 3 {
        0 => lines(ROW, rng.below(9)),
        1 => lines(COLUMN, rng.below(9)),
        _ => boxes(rng.below(9)),
    };
    meeting(rng, traded(&cycle, lost, doubled))
}

/// Every row, every column or every box holds three digits three times each, and adds up to 45.
fn triples(rng: &mut Rng, position: usize) -> Grid {
    let thirds = rng.shuffled([[1, 5, 9], [2, 6, 7], [3, 4, 8]]);
    let mut quotas = [[1; 10]; 27];
    for index in 0..9 {
        let quota = &mut quotas[position * 9 + index];
        *quota = [0; 10];
        for digit in thirds[(index + index / 3) % 3] {
            quota[digit] = 3;
        }
    }
    meeting(rng, quotas)
}

/// Renaming the digits of a solution puts the same nine values in every unit.
fn renamed(rng: &mut Rng, values: [i32; 9]) -> Grid {
    solved(rng).map(|digit| values[digit as usize - 1])
}

fn multiset(rng: &mut Rng, position: usize) -> Grid {
    renamed(rng, MULTISETS[position])
}

fn range_set(rng: &mut Rng, position: usize) -> Grid {
    renamed(rng, RANGE_SETS[position])
}

/// Nine copies of one good row, column or box.
fn repeat(rng: &mut Rng, position: usize) -> Grid {
    let mut grid = [0; 81];
    for (place, digit) in rng.digits().into_iter().enumerate() {
        for index in 0..9 {
            grid[cell_of(position * 9 + index, place)] = digit as i32;
        }
    }
    grid
}

fn range_cell(rng: &mut Rng, position: usize) -> Grid {
    let cell = [0, 80, CORNERS[rng.below(5)], rng.below(81)][rng.below(4)];
    let digit = rng.edgy_digit();
    let mut grid = solved_with(rng, cell, digit);
    grid[cell] = DISGUISES[position](digit);
    grid
}

fn range_digit(rng: &mut Rng, position: usize) -> Grid {
    let mut values = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let digit = rng.edgy_digit();
    values[digit as usize - 1] = DISGUISES[position](digit);
    renamed(rng, values)
}

/// Random digits, or random numbers from the whole range.
fn noise(rng: &mut Rng, position: usize) -> Grid {
    let (least, count) = [(1, 9), (-1000, 2001)][position];
    std::array::from_fn(|_| least + rng.below(count) as i32)
}

/// Consecutive seeds take turns over the kinds, and each kind steps through its positions.
fn scheduled(seed: u64) -> (&'static Kind, u64) {
    let total: u64 = KINDS.iter().map(|kind| kind.weight).sum();
    let (round, mut turn) = (seed / total, seed % total);
    let mut index = 0;
    while turn >= KINDS[index].weight {
        turn -= KINDS[index].weight;
        index += 1;
    }
    (&KINDS[index], round * KINDS[index].weight + turn)
}

fn generate(arguments: &[String]) -> Option<Grid> {
    let (seed, rest) = arguments.split_first()?;
    let seed: u64 = seed.parse().ok()?;
    let named = |name: &str| KINDS.iter().find(|kind| kind.name == name);
    let (kind, position) = match rest {
        [] => scheduled(seed),
        [name] => (named(name)?, seed),
        [name, position] => {
            let (kind, position) = (named(name)?, position.parse().ok()?);
            (position < kind.positions as u64).then_some((kind, position))?
        }
        _ => return None,
    };
    let position = (position % kind.positions as u64) as usize;
    Some((kind.make)(&mut Rng(seed), position))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let Some(grid) = generate(&arguments) else {
        eprintln!("usage: generator SEED [KIND [POSITION]]\nkinds and their positions:");
        for kind in KINDS {
            eprintln!("  {:12} 0 to {}", kind.name, kind.positions - 1);
        }
        return ExitCode::from(2);
    };
    let mut text = String::new();
    for (cell, value) in grid.iter().enumerate() {
        text += &value.to_string();
        text.push(if cell % 9 == 8 { '\n' } else { ' ' });
    }
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}

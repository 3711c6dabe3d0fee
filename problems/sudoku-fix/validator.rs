//! Accepts T in 1..=1000, then T exactly drawn grids that each have exactly one wrong cell.

use std::io::{self, Read};
use std::process::ExitCode;
use std::str::SplitInclusive;

const MAX_GRIDS: usize = 1000;
const RULE: &str = "-------|-------|-------";
/// A row, with `d` for each digit.
const ROW: &str = "d d d | d d d | d d d";

/// Quotes input for a message, with invisible characters escaped and long text cut.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(30).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{rest}")
}

struct Reader<'a> {
    lines: SplitInclusive<'a, char>,
    /// The number of the line read last.
    number: usize,
}

impl<'a> Reader<'a> {
    fn fault(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.number)
    }

    fn unexpected(&self, wanted: &str, line: &str) -> String {
        let found = match line {
            "" => "a blank line".into(),
            _ => quote(line),
        };
        self.fault(&format!("expected {wanted}, found {found}"))
    }

    fn line(&mut self, wanted: &str) -> Result<&'a str, String> {
        self.number += 1;
        let Some(line) = self.lines.next() else {
            return Err(self.fault(&format!("expected {wanted}, but the input ends")));
        };
        line.strip_suffix('\n')
            .ok_or_else(|| self.fault("no newline at the end"))
    }

    fn exactly(&mut self, text: &str, wanted: &str) -> Result<(), String> {
        match self.line(wanted)? {
            line if line == text => Ok(()),
            line => Err(self.unexpected(wanted, line)),
        }
    }

    fn count(&mut self) -> Result<usize, String> {
        let wanted = format!("T, a plain integer from 1 to {MAX_GRIDS}");
        let line = self.line(&wanted)?;
        match line.parse::<usize>() {
            Ok(count @ 1..=MAX_GRIDS) if count.to_string() == line => Ok(count),
            _ => Err(self.unexpected(&wanted, line)),
        }
    }

    fn grid(&mut self) -> Result<Vec<u8>, String> {
        let wanted = format!("a row like \"{ROW}\", each d from 1 to 9");
        let mut cells = Vec::new();
        for row in 0..9 {
            if row == 3 || row == 6 {
                self.exactly(RULE, &quote(RULE))?;
            }
            let line = self.line(&wanted)?;
            let fits = |(byte, shape): (u8, u8)| match shape {
                b'd' => (b'1'..=b'9').contains(&byte),
                _ => byte == shape,
            };
            if line.len() != ROW.len() || !line.bytes().zip(ROW.bytes()).all(fits) {
                return Err(self.unexpected(&wanted, line));
            }
            let digits = line.bytes().filter(u8::is_ascii_digit);
            cells.extend(digits.map(|byte| byte - b'0'));
        }
        Ok(cells)
    }
}

/// Which rows (0 to 8), columns (9 to 17) and boxes (18 to 26) lack a digit.
fn broken_units(cells: &[u8]) -> Vec<usize> {
    let mut masks = [0u16; 27];
    for (index, digit) in cells.iter().enumerate() {
        let (row, column) = (index / 9, index % 9);
        for unit in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
            masks[unit] |= 1 << digit;
        }
    }
    (0..27)
        .filter(|&unit| masks[unit].count_ones() < 9)
        .collect()
}

fn check_one_wrong(mut cells: Vec<u8>) -> Result<(), &'static str> {
    match broken_units(&cells)[..] {
        [] => return Err("has no wrong cell"),
        // One wrong cell breaks its own row, column and box, and nothing else.
        [row @ 0..=8, column @ 9..=17, _] => {
            for digit in 1..=9 {
                cells[row * 9 + column - 9] = digit;
                if broken_units(&cells).is_empty() {
                    return Ok(());
                }
            }
        }
        _ => {}
    }
    Err("has more than one wrong cell")
}

fn check(text: &str) -> Result<(), String> {
    let mut reader = Reader {
        lines: text.split_inclusive('\n'),
        number: 0,
    };
    let count = reader.count()?;
    for grid in 1..=count {
        if grid > 1 {
            reader.exactly("", &format!("a blank line and grid {grid} of {count}"))?;
        }
        let first_line = reader.number + 1;
        check_one_wrong(reader.grid()?)
            .map_err(|cause| format!("line {first_line}: grid {grid} {cause}"))?;
    }
    reader.number += 1;
    match reader.lines.next() {
        Some(_) => Err(reader.fault(&format!("extra line after the last grid (T is {count})"))),
        None => Ok(()),
    }
}

fn main() -> ExitCode {
    let mut bytes = Vec::new();
    let outcome = match io::stdin().read_to_end(&mut bytes) {
        Ok(_) => check(&String::from_utf8_lossy(&bytes)),
        Err(error) => Err(format!("line 1: cannot read the input: {error}")),
    };
    if let Err(message) = outcome {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

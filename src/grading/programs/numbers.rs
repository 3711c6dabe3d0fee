//! The numbers in a name, by which `ex1.c` and `第一题.c` are for the problem `ex01`.

use unicode_normalization::UnicodeNormalization;

/// Words after which a number counts problems.
#[rustfmt::skip]
const PROBLEM_LABELS: &[&str] = &[
    "ex", "exe", "exer", "exercise", "e", "q", "ques", "question", "p", "pro", "prob", "problem",
    "t", "task", "aufgabe", "exercice", "ejercicio", "exercicio", "题", "題", "题目", "題目", "习题",
    "習題", "问题", "問題", "练习", "練習", "任务", "任務",
];
/// Words after which it counts sets of problems.
#[rustfmt::skip]
const SET_LABELS: &[&str] = &[
    "lab", "hw", "homework", "assignment", "week", "ch", "chapter", "作业", "作業", "实验", "實驗",
];
const CHINESE_DIGITS: &str = "零一二三四五六七八九";
const SEPARATORS: [char; 5] = [' ', '_', '-', '.', '#'];
/// A larger number beside a problem's is a date or a student's id.
const MAX_SUBNUMBER: u64 = 99;

/// A number, and the word before it.
#[derive(Debug, PartialEq)]
struct Numbered {
    /// Empty at the start of a name, and after another number.
    label: String,
    number: u64,
}

impl Numbered {
    fn counts_problems(&self) -> bool {
        PROBLEM_LABELS.contains(&self.label.as_str())
    }

    fn counts_sets(&self) -> bool {
        SET_LABELS.contains(&self.label.as_str())
    }

    /// Whether both count the same things, as `q` and `ex` do.
    fn is_like(&self, ours: &Self) -> bool {
        (!self.label.is_empty() && self.label == ours.label)
            || (self.counts_problems() && (ours.counts_problems() || ours.label.is_empty()))
    }
}

/// The numbers in the name of a problem, a file or a folder.
pub struct Numbers {
    all: Vec<Numbered>,
    /// Whether it is one number and nothing else.
    is_bare: bool,
}

impl Numbers {
    /// `stem` has no extension, and no counter of copies.
    pub fn of(stem: &str) -> Self {
        let name = with_plain_ordinals(&stem.nfkc().collect::<String>().to_lowercase());
        let mut all = Vec::new();
        let mut rest = name.as_str();
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let (before, from_number) = rest.split_at(start);
            rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &from_number[..from_number.len() - rest.len()];
            all.push(Numbered {
                label: last_word(before).into(),
                number: digits.parse().unwrap_or(u64::MAX),
            });
        }
        let is_bare = all.len() == 1 && name.trim().chars().all(|c| c.is_ascii_digit());
        Self { all, is_bare }
    }

    pub fn is_bare(&self) -> bool {
        self.is_bare
    }

    /// Whether the name numbers a problem, be it one that is graded or not.
    pub fn counts_problems(&self) -> bool {
        self.is_bare || self.all.iter().any(Numbered::counts_problems)
    }

    /// Whether this name could stand for the problem that has the numbers `id`.
    pub fn fits(&self, id: &Self) -> bool {
        let Some(last) = id.all.last() else {
            return false;
        };
        if self.is_bare {
            let is_counted = last.label.is_empty() || last.counts_problems() || last.counts_sets();
            return is_counted && self.all[0].number == last.number;
        }
        self.has_all_numbers_of(id) || self.problem_number(last) == Some(last.number)
    }

    /// Whether it is for another set of problems, as `lab2` is than `lab03-ex01`.
    pub fn contradicts(&self, id: &Self) -> bool {
        let mut sets = id.all.iter().rev().skip(1);
        sets.any(|set| {
            let mut ours = self.all.iter();
            ours.any(|it| !it.label.is_empty() && it.label == set.label && it.number != set.number)
        })
    }

    /// As `3-1` and `hw3_1` have those of `lab03-ex01`.
    fn has_all_numbers_of(&self, id: &Self) -> bool {
        let mut pairs = self.all.iter().zip(&id.all);
        id.all.len() > 1
            && self.all.len() == id.all.len()
            && pairs.all(|(ours, theirs)| {
                let counts_alike = ours.label.is_empty()
                    || ours.is_like(theirs)
                    || (ours.counts_sets() && theirs.counts_sets());
                counts_alike && ours.number == theirs.number
            })
    }

    /// None if there are several: `ex1-2` may be a second version, or chapter 1's second problem.
    fn problem_number(&self, like: &Numbered) -> Option<u64> {
        let first = self.all.iter().position(|it| it.is_like(like))?;
        let number = self.all[first].number;
        let later = &self.all[first + 1..];
        let subnumber = later.first();
        let subnumber = subnumber.filter(|it| it.label.is_empty() && it.number <= MAX_SUBNUMBER);
        let mut others = later.iter().filter(|it| it.is_like(like)).chain(subnumber);
        others.all(|it| it.number == number).then_some(number)
    }
}

/// Chinese has no spaces, so there a known label is looked for.
fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(SEPARATORS);
    let latin = &text[text
        .trim_end_matches(|c: char| c.is_ascii_alphabetic())
        .len()..];
    if !latin.is_empty() {
        return latin;
    }
    let mut labels = PROBLEM_LABELS.iter().chain(SET_LABELS).copied();
    labels.find(|label| text.ends_with(label)).unwrap_or(text)
}

/// Spells `第1题`, `第一題` and `题目一` with a label before digits.
fn with_plain_ordinals(name: &str) -> String {
    let mut plain = String::new();
    let mut rest = name;
    while let Some(start) = rest.find(is_numeral) {
        let (before, from_number) = rest.split_at(start);
        rest = from_number.trim_start_matches(is_numeral);
        let numeral = &from_number[..from_number.len() - rest.len()];
        let digits = chinese_number(numeral).map_or(numeral.into(), |it| it.to_string());
        plain += before;
        if before.trim_end().ends_with('第') && rest.trim_start().starts_with(['题', '題']) {
            plain += &format!(" q{digits} ");
        } else if plain.ends_with(|c: char| !c.is_ascii()) && is_a_label(last_word(&plain)) {
            plain += &digits;
        } else {
            plain += numeral;
        }
    }
    plain + rest
}

fn is_a_label(word: &str) -> bool {
    PROBLEM_LABELS.contains(&word) || SET_LABELS.contains(&word)
}

fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || c == '十' || CHINESE_DIGITS.contains(c)
}

/// Up to 99.
fn chinese_number(numeral: &str) -> Option<usize> {
    match numeral.split_once('十') {
        None => chinese_digit(numeral),
        Some(("", "")) => Some(10),
        Some(("", units)) => Some(10 + chinese_digit(units)?),
        Some((tens, "")) => Some(chinese_digit(tens)? * 10),
        Some((tens, units)) => Some(chinese_digit(tens)? * 10 + chinese_digit(units)?),
    }
}

fn chinese_digit(numeral: &str) -> Option<usize> {
    let digit: char = numeral.parse().ok()?;
    CHINESE_DIGITS.chars().position(|it| it == digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(stem: &str, id: &str) -> bool {
        let (name, id) = (Numbers::of(stem), Numbers::of(id));
        name.fits(&id) && !name.contradicts(&id)
    }

    #[test]
    fn a_number_fits_however_it_is_spelt() {
        let stems = "ex1|1|01|１|Q1|ｑ１|problem_1|Exercise 1|第1题|第一題|第 １ 题|题目一|王一_第一题|\
                     b11902001_p1|hw3_q1|ex1_v2|ex1_2026-03-08|第二次作业第1题";
        for stem in stems.split('|') {
            assert!(fits(stem, "ex01") && fits(stem, "lab03-ex01"), "{stem}");
            assert!(!fits(stem, "ex02") && !fits(stem, "ex11"), "{stem}");
        }
        assert!(fits("第十二题", "p12") && fits("第二十题", "20") && fits("HW01", "hw1"));
        assert!(fits("3-1", "lab03-ex01") && fits("lab3_1", "lab03-ex01"));
    }

    #[test]
    fn other_numbers_fit_nothing() {
        let stems = "main1|main-1|Untitled1|Project1|hw1|test1|v1|b11902001|41047001_1|王小明1|\
                     2026-03-01|0301|1_王小明|第一次作业|ex1-2|q1_q2|99999999999999999999991";
        for stem in stems.split('|') {
            assert!(!fits(stem, "ex01") && !fits(stem, "lab03-ex01"), "{stem}");
        }
        assert!(!fits("lab2_ex1", "lab03-ex01") && !fits("2-1", "lab03-ex01"));
        assert!(!fits("2", "sum2") && !fits("q3", "hw3"));
    }
}

//! The probes for C and C++. A local variable starts filled with a pattern, and each read looks
//! for it. Other probes tell that a doubtful line has run.

use super::MOST_PROBES;
use crate::explain::signs::code::{Code, Piece};
use crate::explain::signs::complaints::complaints_in;
use crate::explain::signs::edits::Edit;
use crate::explain::signs::patterns::PATTERNS;
use crate::language::{Grammar, Staged};
use crate::model::{Cause, Diagnosis};

const NUMBER_TYPES: [&str; 2] = ["primitive_type", "sized_type_specifier"];
const SCANS: [&str; 2] = ["scanf", "std::scanf"];

pub struct Watches<'a> {
    code: &'a Code<'a>,
    variables: Vec<Variable<'a>>,
    /// By their numbers.
    pub probes: Vec<Probe<'a>>,
    edits: Vec<Edit<'a>>,
}

/// One that is declared without a value.
struct Variable<'a> {
    name: &'a str,
    declarator: Piece<'a>,
    dimensions: usize,
    is_string: bool,
}

pub enum Probe<'a> {
    /// A variable was read, and had no value.
    Unset {
        read: Piece<'a>,
        name: &'a str,
    },
    /// A `scanf` filled too few of its variables.
    ShortScan {
        call: Piece<'a>,
        cause: Cause,
    },
    Reached(Diagnosis),
}

impl<'a> Watches<'a> {
    /// `warnings` are the compiler's.
    pub fn new(code: &'a Code<'a>, warnings: &str) -> Self {
        let mut watches = Self {
            code,
            variables: Vec::new(),
            probes: Vec::new(),
            edits: Vec::new(),
        };
        watches.watch_warnings(warnings);
        for function in code
            .sound_pieces()
            .filter(|it| it.kind() == "function_definition")
        {
            watches.watch_end(function);
            watches.watch_variables(function);
        }
        for call in code
            .sound_pieces()
            .filter(|it| it.calls(&SCANS) && it.is_statement())
        {
            watches.watch_scan(call);
        }
        watches
    }

    /// The names of the arrays of characters.
    pub fn strings(&self) -> Vec<&'a str> {
        let strings = self.variables.iter().filter(|it| it.is_string);
        strings.map(|it| it.name).collect()
    }

    /// The program with its probes. The variables that are `zeroed` get no pattern.
    pub fn staged(&self, zeroed: &[&str]) -> Staged {
        let mut edits = self.edits.clone();
        for (number, variable) in self.variables.iter().enumerate() {
            let byte = if zeroed.contains(&variable.name) {
                "0"
            } else {
                "_JUDGE_UNSET"
            };
            let fill = format!(", _JUDGE_FILL({}, _judge_{number}, {byte})", variable.name);
            edits.push(variable.declarator.wrapped("", &fill));
        }
        self.code.edited(&edits)
    }

    /// Its number. None when there are too many.
    fn add(&mut self, probe: Probe<'a>) -> Option<usize> {
        let number = Some(self.probes.len()).filter(|it| *it < MOST_PROBES)?;
        self.probes.push(probe);
        Some(number)
    }

    fn watch_warnings(&mut self, warnings: &str) {
        for warning in complaints_in(warnings) {
            let Some((cause, subject)) = PATTERNS.warnings.meaning_of(&warning.text) else {
                continue;
            };
            let mut calls = self.code.sound_pieces().filter(|it| {
                it.kind() == "call_expression"
                    && it.field_text("function").ends_with('f')
                    && it.file.name == warning.file
                    && (it.line()..=it.last_line()).contains(&warning.line)
            });
            if let Some(call) = calls.find(|it| has_format(*it) && !it.file.is_renumbered())
                && let Some(number) = self.add(Probe::Reached(call.diagnosis_about(cause, subject)))
            {
                self.edits
                    .push(call.wrapped(&format!("(_judge_note({number}), "), ")"));
            }
        }
    }

    /// For a function whose result is used.
    fn watch_end(&mut self, function: Piece<'a>) {
        let name = function.declared_name();
        let gives_nothing = matches!(function.field_text("type"), "void" | "")
            && !function.field_text("declarator").starts_with('*');
        if gives_nothing || name == "main" {
            return;
        }
        let calls = self.code.pieces().filter(|it| it.calls(&[name]));
        let calls = Vec::from_iter(calls);
        // C++ may crash there even so.
        let is_harmless = self.code.grammar() == Some(Grammar::C)
            && !calls.is_empty()
            && calls.iter().all(|it| it.is_statement());
        let diagnosis =
            function
                .file
                .diagnosis_about(Cause::MissingReturn, function.last_line(), name);
        if !is_harmless && let Some(number) = self.add(Probe::Reached(diagnosis)) {
            let brace = function.node.end_byte() - 1;
            let note = format!("_judge_note({number}); ");
            self.edits.push(function.replacing(brace..brace, &note));
        }
    }

    /// A name is not traced to its declaration: another variable of that name has no pattern.
    fn watch_variables(&mut self, function: Piece<'a>) {
        let variables = Vec::from_iter(function.descendants().flat_map(unset_variables));
        let is_c = self.code.grammar() == Some(Grammar::C);
        for name in function
            .descendants()
            .filter(|it| it.kind() == "identifier")
        {
            let mut candidates = variables.iter().filter(|it| it.name == name.text());
            if let Some(variable) = candidates.next()
                && let Some(read) = element(name, variable.dimensions)
                && is_read(read, is_c)
                && let Some(number) = self.add(Probe::Unset {
                    read,
                    name: variable.name,
                })
            {
                self.edits
                    .push(read.wrapped(&format!("_JUDGE_READ({number}, "), ")"));
            }
        }
        self.variables.extend(variables);
    }

    fn watch_scan(&mut self, call: Piece<'a>) {
        let wanted = call.arguments().len().saturating_sub(1);
        let numbers = [Cause::InputFormat, Cause::InputEnded]
            .map(|cause| self.add(Probe::ShortScan { call, cause }));
        if let [Some(number), Some(_)] = numbers {
            let check = format!("_judge_scanned({number}, {wanted}, ");
            self.edits.insert(0, call.wrapped(&check, ")"));
        }
    }
}

fn has_format(call: Piece) -> bool {
    let strings = ["string_literal", "concatenated_string"];
    call.arguments().iter().any(|it| it.is_any(&strings))
}

/// The numbers, pointers and arrays of them that a declaration leaves without a value.
fn unset_variables(declaration: Piece) -> Vec<Variable> {
    let Some(base) = declaration
        .field("type")
        .filter(|_| declaration.kind() == "declaration")
    else {
        return Vec::new();
    };
    let parts = declaration.parts();
    if parts
        .iter()
        .any(|it| it.is_any(&["storage_class_specifier", "type_qualifier"]))
    {
        return Vec::new();
    }
    let mut variables = Vec::new();
    for declarator in parts.into_iter().filter(|it| it.node != base.node) {
        let layers = std::iter::successors(Some(declarator), |it| it.field("declarator"));
        let kinds = Vec::from_iter(layers.map(Piece::kind));
        let count = |kind: &str| kinds.iter().filter(|it| **it == kind).count();
        let (dimensions, stars) = (count("array_declarator"), count("pointer_declarator"));
        let is_plain = kinds.last() == Some(&"identifier") && dimensions + stars + 1 == kinds.len();
        // A `bool` cannot hold the pattern.
        let is_number = base.is_any(&NUMBER_TYPES) && base.text() != "bool";
        if is_plain && (stars > 0 || is_number) {
            variables.push(Variable {
                name: declarator.declared_name(),
                declarator,
                dimensions,
                is_string: base.text() == "char" && dimensions > 0 && stars == 0,
            });
        }
    }
    variables
}

/// `a[i][j]` for `a`, if that has two dimensions.
fn element(name: Piece, dimensions: usize) -> Option<Piece> {
    (0..dimensions).try_fold(name, |inner, _| {
        let outer = inner.parent()?;
        (outer.kind() == "subscript_expression" && inner.is_field_of(outer, "argument"))
            .then_some(outer)
    })
}

/// Only where it surely is. C++ may pass it by reference.
fn is_read(piece: Piece, is_c: bool) -> bool {
    let Some(parent) = piece.parent() else {
        return false;
    };
    let operator = parent.field_text("operator");
    match parent.kind() {
        "binary_expression" => is_c || operator != ">>",
        "assignment_expression" => operator != "=" || piece.is_field_of(parent, "right"),
        "pointer_expression" => operator == "*",
        "field_expression" => operator == "->",
        "parenthesized_expression" => {
            let heads = [
                "if_statement",
                "while_statement",
                "do_statement",
                "switch_statement",
            ];
            parent.parent().is_some_and(|it| it.is_any(&heads)) || is_read(parent, is_c)
        }
        "argument_list" => parent.parent().is_some_and(|call| {
            let is_macro = !call.field_text("function").contains(char::is_lowercase);
            (is_c && !is_macro && !call.calls(&SCANS)) || call.calls(&["printf", "max", "min"])
        }),
        "init_declarator" => {
            piece.is_field_of(parent, "value") && !parent.field_text("declarator").starts_with('&')
        }
        "array_declarator" => piece.is_field_of(parent, "size"),
        "update_expression"
        | "unary_expression"
        | "cast_expression"
        | "return_statement"
        | "subscript_expression"
        | "subscript_argument_list"
        | "condition_clause" => true,
        "conditional_expression" => is_c,
        _ => false,
    }
}

//! From a download to what each student handed in.

use super::layout::{self, DownloadLayout, Identity, ParsedPath};
use super::unpack::{Contents, Unpacker};
use crate::bundle::{Bundle, Item, ItemKind, Names};
use crate::error::{Result, bail};
use crate::language::Languages;
use crate::model::{MIB, Note};
use crate::report::words::each_in_words;
use crate::text;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

const MAX_STUDENTS: usize = 20_000;
const MAX_CLASS_BYTES: usize = 1024 * MIB as usize;
/// Beside the students' own files, these are the teacher's or the platform's.
const PAPERWORK: &[&str] = &["csv", "tsv", "xlsx", "xls", "toml", "yml", "json"];

/// How the teacher wants the download read. What is None is detected.
#[derive(Clone, Default)]
pub struct DownloadOptions {
    pub layout: Option<DownloadLayout>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

pub struct Work {
    pub who: Identity,
    pub contents: Contents,
}

pub struct Intake {
    pub works: Vec<Work>,
    pub layout: DownloadLayout,
    pub encoding: &'static str,
    pub warnings: Vec<String>,
}

pub struct ClassClues<'a> {
    pub languages: &'a Languages,
    /// The roster's names and ids.
    pub known: &'a [String],
    /// Whether a file's name says which problem it is for.
    pub names_problem: &'a dyn Fn(&str) -> bool,
    pub problem_count: usize,
}

impl Intake {
    pub fn read(path: &Path, options: &DownloadOptions, clues: &ClassClues) -> Result<Self> {
        read(path, options, clues)
    }
}

fn read(path: &Path, options: &DownloadOptions, clues: &ClassClues) -> Result<Intake> {
    let names = Names {
        encoding: options.encoding,
        expected: clues.known,
    };
    let mut bundle = Bundle::open(path, names, is_never_a_student)?;
    let mut warnings = each_in_words(&bundle.warnings);
    let (outside, mut items): (Vec<_>, Vec<_>) = std::mem::take(&mut bundle.items)
        .into_iter()
        .partition(Item::leads_outside);
    warnings.extend(outside.iter().map(|item| {
        format!(
            "{} is not read: its path leads outside the archive",
            item.path
        )
    }));
    let wrapper = strip_wrappers(&mut items, clues);
    let title = layout::blackboard_title(items.iter().map(|item| item.path.as_str()));
    let layout = options
        .layout
        .clone()
        .unwrap_or_else(|| detect(&items, &title));

    if matches!(layout, DownloadLayout::Plain)
        && !wrapper.is_empty()
        && items.len() <= 4
        && items.iter().all(|item| item.kind == ItemKind::File)
    {
        warnings.push(format!(
            "each file in {wrapper} is taken for one student's; if that folder is a single student's, use `judge test`"
        ));
    }
    let mut students: BTreeMap<String, Vec<(ParsedPath, Item)>> = BTreeMap::new();
    let (mut misfits, mut fitted) = (BTreeSet::new(), BTreeSet::new());
    for item in &items {
        let parse = |layout: &DownloadLayout| {
            layout.parse(&item.path, item.kind == ItemKind::Folder, &title)
        };
        let own = parse(&layout);
        let is_loose = !item.path.contains('/')
            && item.kind == ItemKind::File
            && (own.is_none() || matches!(layout, DownloadLayout::Plain));
        if is_loose && is_paperwork(&item.path) {
            warnings.push(format!("{} is not taken for a submission", item.path));
            continue;
        }
        let top = item.path.split('/').next().unwrap_or_default();
        if own.is_some() {
            fitted.insert(top);
        } else if item.kind != ItemKind::Folder
            || !fitted.contains(top) && !items.iter().any(|other| is_below(&other.path, top))
        {
            misfits.insert(top);
        } else {
            continue;
        }
        if let Some(parsed) = own.or_else(|| parse(&DownloadLayout::Plain)) {
            students
                .entry(parsed.who.key.clone())
                .or_default()
                .push((parsed, item.clone()));
        }
    }
    if students.is_empty() {
        bail!(
            "{} holds no submissions; it should have a folder or a file for each student",
            path.display()
        );
    } else if students.len() > MAX_STUDENTS {
        bail!(
            "{} holds more than {MAX_STUDENTS} submissions; check that it is the right download",
            path.display()
        );
    } else if fitted.is_empty() {
        bail!(
            "no name in {} fits the {} layout, {} for one; check --layout or --pattern",
            path.display(),
            layout.name(),
            items[0].path
        );
    } else if !misfits.is_empty() {
        warnings.push(format!(
            "not named in the {} layout, so graded under these names: {}",
            layout.name(),
            text::list(misfits, 10)
        ));
    }

    let (mut works, mut bytes) = (Vec::new(), 0);
    for mut files in students.into_values() {
        let mut who = files[0].0.who.clone();
        let mut unpacker = Unpacker::new(clues.languages, names);
        let all = files.clone();
        let notes = &mut unpacker.contents.notes;
        notes.extend(
            files
                .iter()
                .any(|(parsed, _)| parsed.late)
                .then_some(Note::Late),
        );
        notes.extend(match layout {
            DownloadLayout::Canvas => keep_latest_of_each_name(&mut files, clues.problem_count > 1),
            _ => keep_latest_attempt(&mut files),
        });
        for (parsed, item) in &files {
            if !parsed.file.is_empty() {
                unpacker.add(
                    &mut bundle,
                    item,
                    &parsed.file,
                    &format!("{wrapper}{}", item.path),
                );
            } else if item.kind == ItemKind::File
                && let Ok(receipt) = bundle.read(item, MIB)
            {
                who.name = layout::name_in_receipt(&text::decode(&receipt, None).text, &who.name)
                    .unwrap_or(who.name);
            }
        }
        let mut replaced = Unpacker::new(clues.languages, names);
        let kept: BTreeSet<&String> = files.iter().map(|(_, item)| &item.path).collect();
        for (parsed, item) in all.iter().filter(|(_, item)| !kept.contains(&item.path)) {
            replaced.add(
                &mut bundle,
                item,
                &parsed.file,
                &format!("{wrapper}{}", item.path),
            );
        }
        unpacker.contents.earlier = replaced.contents.code;
        bytes += unpacker
            .contents
            .code
            .iter()
            .chain(&unpacker.contents.earlier)
            .map(|code| code.file.bytes.len())
            .sum::<usize>();
        if bytes > MAX_CLASS_BYTES {
            bail!(
                "{} holds more than {} of source code; grade it in parts",
                path.display(),
                text::size(MAX_CLASS_BYTES as u64)
            );
        }
        works.push(Work {
            who,
            contents: unpacker.contents,
        });
    }
    Ok(Intake {
        works,
        layout,
        encoding: bundle.encoding,
        warnings,
    })
}

/// Other litter is dropped within a student's folder only: someone may be called Target, or `.`.
fn is_never_a_student(name: &str) -> bool {
    let is_marked = crate::files::is_litter(name)
        && (name.starts_with("._") || !name.contains("_assignsubmission_"));
    is_marked || ["node_modules", "site-packages", "CMakeFiles"].contains(&name)
}

fn is_paperwork(name: &str) -> bool {
    let (stem, extension) = text::split_extension(name);
    PAPERWORK.contains(&extension.as_str())
        || name == "index.html"
        || stem.eq_ignore_ascii_case("readme")
}

fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder)
        .is_some_and(|rest| rest.starts_with('/'))
}

/// The platform whose names most files have.
fn detect(items: &[Item], title: &str) -> DownloadLayout {
    let files = || {
        items
            .iter()
            .filter(|item| item.kind != ItemKind::Folder && !is_paperwork(&item.path))
    };
    let fits = |layout: &DownloadLayout, item: &Item| match layout.parse(&item.path, false, title) {
        // A hand-made `hw_1_2_ada.c` or `ada_2026_03_08/main.c` is not Canvas, whose zip is flat.
        Some(parsed) if matches!(layout, DownloadLayout::Canvas) => {
            !item.path.contains('/') && !is_short_number(&parsed.attempt)
        }
        parsed => parsed.is_some(),
    };
    let tops: BTreeSet<_> = files()
        .filter_map(|item| item.path.split('/').next())
        .collect();
    let is_most = |layout: &DownloadLayout| {
        let fitting: BTreeSet<_> = files()
            .filter(|item| fits(layout, item))
            .filter_map(|item| item.path.split('/').next())
            .collect();
        // A number that several names share is a date or the like, and no platform's id.
        let mut owners = HashMap::new();
        let mut people = files()
            .filter_map(|item| layout.parse(&item.path, false, title))
            .filter_map(|parsed| Some((parsed.who.platform_id?, parsed.who.name)));
        let is_personal = !matches!(layout, DownloadLayout::Canvas)
            || people.all(|(id, name)| *owners.entry(id).or_insert(name.clone()) == name);
        !fitting.is_empty() && fitting.len() * 2 >= tops.len() && is_personal
    };
    DownloadLayout::PLATFORMS
        .into_iter()
        .find(is_most)
        .unwrap_or(DownloadLayout::Plain)
}

fn is_short_number(attachment: &str) -> bool {
    (1..3).contains(&attachment.len())
}

/// Removes the folders that hold everything, unless one is a lone student's, and returns them.
fn strip_wrappers(items: &mut Vec<Item>, clues: &ClassClues) -> String {
    let mut wrapper = String::new();
    loop {
        let content = || {
            items
                .iter()
                .filter(|item| item.path.contains('/') || !is_paperwork(&item.path))
        };
        let Some(top) = content()
            .next()
            .and_then(|item| item.path.split('/').next())
            .map(str::to_owned)
        else {
            return wrapper;
        };
        let inner: Vec<&str> = content()
            .filter_map(|item| item.path.strip_prefix(&top)?.strip_prefix('/'))
            .collect();
        let holds_all = content().all(|item| {
            is_below(&item.path, &top) || (item.path == top && item.kind == ItemKind::Folder)
        });
        if !holds_all || is_one_student(&top, &inner, clues) {
            return wrapper;
        }
        items.retain(|item| is_below(&item.path, &top));
        items
            .iter_mut()
            .for_each(|item| item.path.replace_range(..=top.len(), ""));
        wrapper += &format!("{top}/");
    }
}

fn is_one_student(folder: &str, inner: &[&str], clues: &ClassClues) -> bool {
    const USUAL_NAMES: &[&str] = &[
        "main", "src", "solution", "program", "index", "source", "code",
    ];
    let is_platforms = |name: &str| {
        DownloadLayout::PLATFORMS
            .iter()
            .any(|layout| layout.parse(name, false, "").is_some())
    };
    let is_known = |name: &str| {
        clues
            .known
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    if is_known(folder) || DownloadLayout::Moodle.parse(folder, true, "").is_some() {
        return true;
    }
    let tops: BTreeSet<&str> = inner
        .iter()
        .filter_map(|path| path.split('/').next())
        .collect();
    let stem = |top: &str| text::split_extension(top).0.to_lowercase();
    let is_file = |top: &str| clues.languages.is_code(top);
    if tops
        .iter()
        .any(|top| is_platforms(top) || is_known(&stem(top)))
    {
        return false;
    }
    let work = || tops.iter().filter(|top| is_file(top) || !top.contains('.'));
    let usual = work().any(|top| USUAL_NAMES.contains(&stem(top).as_str()));
    let few_files = tops.len() <= 1 && inner.iter().all(|path| !path.contains('/'));
    let most = if clues.problem_count > 1 { 4 } else { 2 };
    let named_for_problems = tops.len() <= most
        && work().count() > 0
        && work().all(|top| (clues.names_problem)(top) && !stem(top).contains(['_', ' ']));
    few_files
        || named_for_problems
        || (usual && tops.iter().filter(|top| !top.contains('.')).count() <= 1 && tops.len() <= 10)
}

fn keep_latest_attempt(files: &mut Vec<(ParsedPath, Item)>) -> Option<Note> {
    let attempts: BTreeSet<String> = files
        .iter()
        .map(|(parsed, _)| parsed.attempt.clone())
        .collect();
    let latest = attempts
        .iter()
        .max_by(|a, b| text::natural(a, b))
        .filter(|_| attempts.len() > 1)?;
    files.retain(|(parsed, _)| parsed.attempt == *latest);
    Some(Note::LatestAttempt {
        attempts: attempts.len(),
        latest: latest.clone(),
    })
}

/// Canvas numbers each upload. With several problems, hw-1.c and hw-2.c may be the student's own names.
fn keep_latest_of_each_name(
    files: &mut Vec<(ParsedPath, Item)>,
    several_problems: bool,
) -> Option<Note> {
    let mut by_name: BTreeMap<String, Vec<(ParsedPath, Item)>> = BTreeMap::new();
    for file in files.drain(..) {
        by_name
            .entry(layout::without_canvas_repeat(&file.0.file))
            .or_default()
            .push(file);
    }
    let mut note = None;
    for (name, mut uploads) in by_name {
        if uploads.len() == 1
            || !several_problems
            || uploads.iter().any(|(parsed, _)| parsed.file == name)
        {
            note = keep_latest_attempt(&mut uploads).or(note);
            uploads
                .iter_mut()
                .for_each(|(parsed, _)| parsed.file = name.clone());
        }
        files.extend(uploads);
    }
    note
}

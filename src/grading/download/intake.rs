//! The steps of reading a download, in order.

use super::attempts::Attempts;
use super::clues::ClassClues;
use super::contents::Contents;
use super::detect::detect_layout;
use super::hand_in::HandIn;
use super::identity::Identity;
use super::layout::{DownloadLayout, author_of_receipt, blackboard_title};
use super::paths::is_never_work;
use super::split_work::{Holder, doubt_split_work};
use super::unpack::Unpacker;
use super::uploads::{SortedUploads, Upload};
use super::wrappers::strip_wrappers;
use crate::bundle::{Bundle, Item, ItemKind, Names};
use crate::error::{Result, bail};
use crate::grading::table::simplified;
use crate::model::{MIB, Note};
use crate::report::words::each_in_words;
use crate::text;
use std::collections::HashSet;
use std::path::Path;

const MAX_STUDENTS: usize = 20_000;
const MAX_CLASS_BYTES: u64 = 1024 * MIB;
const MAX_RECEIPT_BYTES: u64 = MIB;
const MAX_LISTED_MISFITS: usize = 10;
/// A folder with no more files than this may be one student's, and not a class.
const FEW_FILES: usize = 4;

/// How the teacher wants the download read. What is None is detected.
#[derive(Clone, Default)]
pub struct DownloadOptions {
    pub layout: Option<DownloadLayout>,
    /// That of file names that are not UTF-8.
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

/// What was handed in under one name.
pub struct Work {
    pub who: Identity,
    pub contents: Contents,
}

/// A download that has been read.
pub struct Intake {
    /// In the order of their identities' keys.
    pub works: Vec<Work>,
    pub layout: DownloadLayout,
    /// That of the file names.
    pub encoding: &'static str,
    /// For the teacher, about the download as a whole.
    pub warnings: Vec<String>,
}

impl Intake {
    pub fn read(path: &Path, options: &DownloadOptions, clues: &ClassClues) -> Result<Self> {
        let names = Names {
            encoding: options.encoding,
            expected: clues.known,
        };
        let mut bundle = Bundle::open(path, names, is_never_work)?;
        let mut warnings = each_in_words(&bundle.warnings);
        let mut items = take_inside_items(&mut bundle, &mut warnings);
        let wrappers = strip_wrappers(&mut items, clues);
        let title = blackboard_title(items.iter().map(|item| item.path.as_str()));
        let layout = match &options.layout {
            Some(layout) => layout.clone(),
            None => detect_layout(&items, &title),
        };
        let mut holder = Holder::IsTheClass;
        if !wrappers.is_empty() && may_be_one_student(&items, &layout) {
            holder = Holder::MayBeAStudent;
            warnings.push(format!(
                "each file in {wrappers} is taken for one student's; \
                 if that folder is a single student's, use `judge test`"
            ));
        }

        let sorted = SortedUploads::new(&items, &layout, &title);
        check_is_a_class(path, &items, &sorted, &layout)?;
        warnings.append(&mut sorting_warnings(&sorted, &layout));
        let mut reader = WorkReader {
            bundle,
            names,
            wrappers,
            layout: &layout,
            clues,
        };
        let mut works = reader.read_class(path, sorted)?;
        if matches!(layout, DownloadLayout::Plain) {
            doubt_split_work(&mut works, &reader.wrappers, holder, clues);
        }
        Ok(Self {
            works,
            encoding: reader.bundle.encoding,
            layout,
            warnings,
        })
    }
}

/// Takes the bundle's items, with a warning in place of each whose path leads out of it.
fn take_inside_items(bundle: &mut Bundle, warnings: &mut Vec<String>) -> Vec<Item> {
    let mut inside = Vec::new();
    for item in std::mem::take(&mut bundle.items) {
        if item.leads_outside() {
            let path = item.path;
            warnings.push(format!(
                "{path} is not read: its path leads outside the archive"
            ));
        } else {
            inside.push(item);
        }
    }
    inside
}

fn may_be_one_student(items: &[Item], layout: &DownloadLayout) -> bool {
    matches!(layout, DownloadLayout::Plain)
        && items.len() <= FEW_FILES
        && items.iter().all(|item| item.kind == ItemKind::File)
}

fn check_is_a_class(
    download: &Path,
    items: &[Item],
    sorted: &SortedUploads,
    layout: &DownloadLayout,
) -> Result<()> {
    let download = download.display();
    if sorted.students.is_empty() {
        bail!(
            "{download} holds no submissions; it should have a folder or a file for each student"
        );
    }
    if sorted.students.len() > MAX_STUDENTS {
        bail!(
            "{download} holds more than {MAX_STUDENTS} submissions; \
             check that it is the right download"
        );
    }
    if sorted.fitted.is_empty() {
        bail!(
            "no name in {download} fits the {} layout, {} for one; check --layout or --pattern",
            layout.name(),
            items[0].path
        );
    }
    Ok(())
}

fn sorting_warnings(sorted: &SortedUploads, layout: &DownloadLayout) -> Vec<String> {
    let mut warnings = Vec::new();
    for path in &sorted.paperwork {
        warnings.push(format!("{path} is not taken for a submission"));
    }
    if !sorted.misfits.is_empty() {
        warnings.push(format!(
            "not named in the {} layout, so graded under these names: {}",
            layout.name(),
            text::list(&sorted.misfits, MAX_LISTED_MISFITS)
        ));
    }
    warnings
}

/// Reads each student's uploads out of the download.
struct WorkReader<'a> {
    bundle: Bundle,
    names: Names<'a>,
    /// What was taken off the front of every item's path.
    wrappers: String,
    layout: &'a DownloadLayout,
    clues: &'a ClassClues<'a>,
}

impl WorkReader<'_> {
    fn read_class(&mut self, download: &Path, sorted: SortedUploads) -> Result<Vec<Work>> {
        let mut works = Vec::new();
        let mut bytes = 0;
        for uploads in sorted.students.into_values() {
            let work = self.read_student(uploads);
            bytes += work.contents.code_bytes();
            if bytes > MAX_CLASS_BYTES {
                bail!(
                    "{} holds more than {} of source code; grade it in parts",
                    download.display(),
                    text::size(MAX_CLASS_BYTES)
                );
            }
            works.push(work);
        }
        Ok(works)
    }

    fn read_student(&mut self, uploads: Vec<Upload>) -> Work {
        let who = self.author(&uploads);
        let mut contents = Contents {
            hand_in: HandIn::latest(&uploads, self.layout),
            ..Contents::default()
        };
        if contents.hand_in == Some(HandIn::MarkedLate) {
            contents.notes.push(Note::Late);
        }
        let attempts = Attempts::new(uploads, self.layout, self.clues);
        contents.notes.extend(attempts.note.clone());
        contents.absorb(self.unpack(&attempts.latest));
        attempts.restore_own_names(&mut contents.code);
        contents.set_earlier(self.unpack(&attempts.earlier));
        for path in &attempts.guessed {
            let origin = format!("{}{path}", self.wrappers);
            contents.earlier_by_guess.push(origin);
        }
        Work { who, contents }
    }

    /// Uploads are sorted by id, so one student's mistyped id brings two people's files together.
    fn author(&mut self, uploads: &[Upload]) -> Identity {
        let mut authors = Vec::from_iter(uploads.iter().filter_map(|it| self.in_receipt(it)));
        if authors.is_empty() {
            authors.extend(uploads.iter().map(|upload| upload.parsed.who.clone()));
        }
        // An id stands in for the name in a path that has none.
        authors.sort_by_key(|who| who.id.as_ref() == Some(&who.name));
        let mut first = authors.remove(0);
        let mut seen = HashSet::from([simplified(&first.name)]);
        for other in authors {
            if other.id.as_ref() != Some(&other.name) && seen.insert(simplified(&other.name)) {
                first.other_names.push(other.name);
            }
        }
        first
    }

    /// Blackboard's paths hold only a login. The student's name is in the receipt.
    fn in_receipt(&mut self, upload: &Upload) -> Option<Identity> {
        let login = upload.parsed.who.id.as_ref()?;
        if !upload.parsed.file.is_empty() || upload.item.kind != ItemKind::File {
            return None;
        }
        let receipt = self.bundle.read(upload.item, MAX_RECEIPT_BYTES).ok()?;
        author_of_receipt(&text::decode(&receipt, None).text, login)
    }

    fn unpack(&mut self, uploads: &[Upload]) -> Contents {
        let mut unpacker = Unpacker::new(self.clues.languages, self.names);
        for Upload { item, parsed } in uploads {
            if !parsed.file.is_empty() {
                let origin = format!("{}{}", self.wrappers, item.path);
                unpacker.add(&mut self.bundle, item, &parsed.file, &origin);
            } else if item.kind == ItemKind::File {
                unpacker.add_receipt(&mut self.bundle, item);
            }
        }
        unpacker.finish()
    }
}

//! Every kind of archive is read as a zip is, within the same limits and rules.

use crate::support::*;
use encoding_rs::{BIG5, GBK};
use std::fs;
use std::path::Path;

const PACKERS: [&str; 5] = ["tar", "7z", "bzip2", "xz", "zstd"];
/// Each is followed by the archive's path, and what goes into it.
const PACKINGS: &[(&str, &str)] = &[
    ("tar", "tar -cf"),
    ("tar.gz", "tar -czf"),
    ("tgz", "tar --format=v7 -czf"),
    ("tar.bz2", "tar -cjf"),
    ("tar.xz", "tar --format=pax -cJf"),
    ("tar.zst", "tar --zstd -cf"),
    ("7z", "7z a"),
    ("7z", "7z a -m0=PPMd -ms=off"),
    ("zip", "7z a -mm=Deflate64"),
    ("zip", "7z a -mm=BZip2"),
    ("zip", "7z a -mm=LZMA"),
];

fn pack(desk: &Desk, line: &str) {
    let (program, arguments) = line.split_once(' ').unwrap();
    Ran::of(&mut desk.command_of(Path::new(program), arguments)).exits(0);
}

/// With a right program in `hw/`, long enough for every packer to compress it.
fn desk_with_homework() -> Desk {
    let desk = Desk::with_case("1\n", "1\n");
    let padding = "// Copies its input.\n".repeat(50);
    desk.write("hw/作业/main.c", format!("{padding}{ECHO}"))
        .write("hw/empty.txt", "");
    fs::create_dir(desk.path("class")).unwrap();
    desk
}

fn grade(desk: &Desk, download: &str) -> Ran {
    desk.judge(&format!("grade {download} --cases t --out out --json -"))
}

/// Grades a class of loose files.
fn grade_files(files: &[(&str, Vec<u8>)]) -> Ran {
    let desk = Desk::with_case("1\n", "1\n");
    grade(desk.write_all("class", files), "class")
}

#[test]
fn a_students_work_is_read_out_of_what_the_usual_packers_write() {
    if !PACKERS.into_iter().all(has) {
        return;
    }
    let desk = desk_with_homework();
    for (student, (extension, packer)) in PACKINGS.iter().enumerate() {
        pack(&desk, &format!("{packer} class/s{student}.{extension} hw"));
    }
    let all = Vec::from_iter((0..PACKINGS.len()).map(|it| format!("s{it} AC 100")));
    assert_eq!(grade(&desk, "class").exits(0).class(), all);
}

#[test]
fn a_whole_download_may_be_in_any_of_them_and_one_that_is_cut_short_is_refused() {
    if !PACKERS.into_iter().all(has) {
        return;
    }
    let desk = Desk::with_case("1\n", "1\n");
    desk.write("class/ada/m.c", ECHO)
        .write("class/bo/hw.rar", rar(0, &[("src\\m.c", ECHO)]));
    for (number, (extension, packer)) in PACKINGS.iter().enumerate() {
        let download = format!("all{number}.{extension}");
        pack(&desk, &format!("{packer} {download} class"));
        let graded = grade(&desk, &download).exits(0).class();
        assert_eq!(graded, ["ada AC 100", "bo AC 100"], "{packer}");
        let whole = fs::read(desk.path(&download)).unwrap();
        desk.write(&download, &whole[..(whole.len() / 2).min(1024)]);
        grade(&desk, &download).exits(2).says("get it again");
    }
}

#[test]
fn an_archive_is_known_by_its_content() {
    let work = [("m.c", ECHO)];
    let ran = grade_files(&[
        ("a.zip", rar(0, &work)),
        ("b.rar", zip(&work)),
        ("c.pdf", zip(&work)),
        ("d.docx", rar(0, &work)),
        ("e.c", gzip(tar(&work))),
        ("f", tar(&work)),
        ("g.c.gz", gzip(ECHO)),
        ("h.tar.gz", gzip(gzip(tar(&work)))),
        ("i.docx", zip(&work)),
        ("j.jar", zip(&[("META-INF/MANIFEST.MF", ""), work[0]])),
    ]);
    let all = Vec::from_iter(('a'..='j').map(|it| format!("{it} AC 100")));
    assert_eq!(ran.exits(0).class(), all);
}

#[test]
fn a_document_or_a_library_is_no_archive_of_the_students() {
    let document = zip(&[("[Content_Types].xml", ""), ("word/document.xml", "")]);
    let library = [
        ("META-INF/MANIFEST.MF", ""),
        ("a/Main.class", ""),
        ("a/Main.java", "class Main {}"),
    ];
    let ran = grade_files(&[
        ("a/m.c", ECHO.into()),
        ("a/lib.jar", zip(&library)),
        ("a/report", document.clone()),
        ("b/hw.zip", document.clone()),
        ("c/m.c", document),
    ]);
    assert_eq!(
        ran.class(),
        ["a AC 100", "b UNCLEAR null", "c UNCLEAR null"]
    );
    ran.says("hw.zip is not source code")
        .says("m.c is a document")
        .never_says("document.xml");
}

#[test]
fn an_archive_that_cannot_be_read_costs_only_its_student_and_says_why() {
    let work = [("m.c", ECHO)];
    let mut changed = rar(0, &work);
    let in_the_content = changed.len() - 20;
    changed[in_the_content] ^= 1;
    let mut nested = tar(&work);
    for _ in 0..3 {
        nested = tar(&[("in.tar", nested)]);
    }
    let mut huge = tar::Header::new_gnu();
    huge.set_size(1 << 40);
    huge.set_cksum();
    let header_only = [&b"Rar!\x1a\x07\x01\0"[..], &[b'x'; 80]].concat();
    let joined = [gzip(tar(&work)), gzip(tar(&[("final.c", ECHO)]))].concat();
    let mut wiped = tar(&[("m.c", ECHO), ("final.c", ECHO)]);
    wiped[1024..1536].fill(0);
    let table = [
        ("hw.tgz", joined, "more data follows its end"),
        ("hw.tar", wiped, "more data follows its end"),
        ("hw.zip", header_only, "hw.zip is a damaged RAR"),
        ("hw.rar", changed, "hw.rar is a damaged RAR"),
        ("hw.part1.rar", rar(RAR_VOLUME, &work), "one part of a RAR"),
        ("hw.tgz", gzip(tar(&work))[..60].into(), "cut short"),
        ("hw.7z", b"7z\xbc\xaf\x27\x1c".into(), "damaged 7z"),
        ("hw.cab", b"MSCF".into(), "no zip, 7z, RAR or tar"),
        ("hw.tar", nested, "3 archives within each other"),
        ("hw.tgz", gzip(huge.as_bytes()), "limit of 512 MiB"),
        ("hw.tar", tar(&[("../m.c", ECHO)]), "leads outside"),
        ("hw.rar", rar(0, &[("..\\m.c", ECHO)]), "leads outside"),
        ("hw.tar", tar(&[("/m.c", ECHO)]), "leads outside"),
        ("hw.tar", tar(&[("m.c", "link to ../../bo/m.c")]), "link"),
        ("hw.tar", tar(&[("m.c", "same as ../bo/m.c")]), "link"),
    ];
    for (name, archive, cause) in table {
        let ran = grade_files(&[(&format!("ada/{name}"), archive), ("bo/m.c", ECHO.into())]);
        let results = ran.exits(1).says(cause).class();
        assert_eq!(results, ["ada UNCLEAR null", "bo AC 100"], "{cause}");
    }
}

#[test]
fn what_is_passed_over_in_a_stream_counts_towards_the_limit() {
    let zeros = gzip(vec![0; 8 << 20]).repeat(65);
    let bomb = [gzip(tar(&[("m.c", ECHO)])), zeros].concat();
    let ran = grade_files(&[("ada.tgz", bomb), ("bo.c", ECHO.into())]);
    let results = ran.says("more than the limit of 512 MiB").class();
    assert_eq!(results, ["ada UNCLEAR null", "bo AC 100"]);
}

#[test]
fn a_password_or_a_missing_volume_is_named() {
    if !has("7z") {
        return;
    }
    let table = [
        ("-psecret", "password"),
        ("-psecret -mhe=on", "password"),
        ("-v100b", "split archive"),
    ];
    for (flags, cause) in table {
        let desk = desk_with_homework();
        desk.write("class/bo.c", ECHO);
        pack(&desk, &format!("7z a {flags} class/ada/hw.7z hw"));
        let results = grade(&desk, "class").exits(1).says(cause).class();
        assert_eq!(results, ["ada UNCLEAR null", "bo AC 100"], "{flags}");
    }
}

#[test]
fn a_hard_link_is_a_copy_and_a_name_that_is_there_twice_is_doubted() {
    let linked = tar(&[("m.bak", ECHO), ("m.c", "same as m.bak")]);
    let twice = tar(&[("m.c", "int main() {}"), ("m.c", ECHO)]);
    let ran = grade_files(&[("ada.tar", linked), ("bo.tar", twice)]);
    assert_eq!(ran.class(), ["ada AC 100", "bo AC 100"]);
    ran.exits(1).says("twice");
}

#[test]
fn names_in_a_legacy_encoding_are_read_by_the_roster() {
    for (encoding, name) in [(GBK, "张三"), (BIG5, "許功蓋")] {
        let path = encoding.encode(&format!("{name}/m.c")).0.into_owned();
        let work = [(&path[..], ECHO), (b"Bo/m.c", ECHO)];
        for archive in [tar(&work), rar(0, &work)] {
            let desk = Desk::with_case("1\n", "1\n");
            desk.write("all", archive)
                .write("r.csv", format!("name\n{name}\nBo"));
            let results = grade(&desk, "all --roster r.csv").exits(0).class();
            assert_eq!(results, [&format!("{name} AC 100"), "Bo AC 100"]);
        }
    }
}

//! Zip archives as other programs write them.

use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A zip archive whose names are exactly these bytes, with no UTF-8 flag, as Windows writes them.
/// The content `link to TARGET` makes a symbolic link.
pub fn zip<N: AsRef<[u8]>, C: AsRef<[u8]>>(entries: &[(N, C)]) -> Vec<u8> {
    let options = SimpleFileOptions::default();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (name, content)) in entries.iter().enumerate() {
        let name = stand_in(index, name.as_ref());
        if let Some(target) = content.as_ref().strip_prefix(b"link to ") {
            let target = String::from_utf8_lossy(target);
            writer.add_symlink(name, target, options).unwrap();
        } else {
            writer.start_file(name, options).unwrap();
            writer.write_all(content.as_ref()).unwrap();
        }
    }
    let mut archive = writer.finish().unwrap().into_inner();
    for (index, (name, _)) in entries.iter().enumerate() {
        rename(&mut archive, &stand_in(index, name.as_ref()), name.as_ref());
    }
    archive
}

/// The writer takes only text, so each name is first written as a stand-in of the same length.
fn stand_in(index: usize, name: &[u8]) -> String {
    format!("{:~<1$}", format!("~{index}"), name.len())
}

fn rename(archive: &mut [u8], stand_in: &str, name: &[u8]) {
    let places: Vec<usize> = memchr::memmem::find_iter(archive, stand_in).collect();
    assert_eq!(places.len(), 2, "it is in both headers, and nowhere else");
    for at in places {
        archive[at..at + stand_in.len()].copy_from_slice(name);
    }
}

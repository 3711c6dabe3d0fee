//! From bytes as people save them to clean UTF-8.

use super::legacy::guess;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// UTF-32 is not read, and its mark starts like that of UTF-16.
const UTF32_LE_MARK: &[u8] = b"\xff\xfe\0\0";
/// UTF-16 without a mark is recognised from this much.
const UTF16_SAMPLE_BYTES: usize = 1024;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The name of the encoding that it was read in.
    pub encoding: &'static str,
    /// False for a guess that another encoding would fit as well, or for damaged text.
    pub sure: bool,
}

/// The encoding called `label`, also by its Windows code page.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    let standard = match label.to_lowercase().as_str() {
        "cp950" | "950" => "big5".to_owned(),
        "cp936" | "936" => "gbk".to_owned(),
        "latin-1" => "latin1".to_owned(),
        other => other.to_owned(),
    };
    Encoding::for_label_no_replacement(standard.as_bytes()).ok_or_else(|| {
        format!("unknown encoding `{label}`; use a name such as utf-8, big5, gbk or shift_jis")
    })
}

/// Decodes by byte-order mark, as UTF-16 or UTF-8 where they fit, then as `legacy` or by a guess.
pub fn decode<'a>(bytes: &'a [u8], legacy: Option<&'static Encoding>) -> Decoded<'a> {
    if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        let mut decoded = decode_as(encoding, &bytes[mark_length..]);
        decoded.sure &= !bytes.starts_with(UTF32_LE_MARK);
        return decoded;
    }
    if let Some(encoding) = unmarked_utf16(bytes) {
        return decode_as(encoding, bytes);
    }
    if let Ok(text) = std::str::from_utf8(bytes) {
        return Decoded {
            text: text.into(),
            encoding: UTF_8.name(),
            sure: true,
        };
    }
    if let Some(encoding) = legacy {
        return decode_as(encoding, bytes);
    }
    let (encoding, is_clear) = guess(bytes);
    let mut decoded = decode_as(encoding, bytes);
    decoded.sure &= is_clear;
    decoded
}

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Decoded<'a> {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    Decoded {
        text,
        encoding: encoding.name(),
        sure: !damaged,
    }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if bytes.len() < 4 || !bytes.len().is_multiple_of(2) {
        return None;
    }
    let sample = &bytes[..bytes.len().min(UTF16_SAMPLE_BYTES)];
    if is_mostly_latin(sample, u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if is_mostly_latin(sample, u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Whether more than half of the two-byte units are from a tab up to the end of Latin-1.
fn is_mostly_latin(sample: &[u8], read_unit: impl Fn([u8; 2]) -> u16) -> bool {
    let (units, _) = sample.as_chunks();
    let latin = units
        .iter()
        .filter(|unit| matches!(read_unit(**unit), 0x09..=0xff))
        .count();
    latin * 2 > units.len()
}

/// LF line ends and a final newline, without stray byte-order or DOS end-of-file marks.
pub fn clean_lines(text: &str) -> Cow<'_, str> {
    let mut clean = with_lf_ends(without_marks(text));
    if !clean.is_empty() && !clean.ends_with('\n') {
        clean.to_mut().push('\n');
    }
    clean
}

/// Whether [`clean_lines`] adds a final newline.
pub fn ends_within_a_line(text: &str) -> bool {
    let lines = with_lf_ends(without_marks(text));
    !lines.is_empty() && !lines.ends_with('\n')
}

fn without_marks(text: &str) -> &str {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    text.strip_suffix(DOS_END_OF_FILE).unwrap_or(text)
}

/// A lone CR ends a line only in a text that has no LF at all, as from an old Mac.
fn with_lf_ends(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    if !text.contains('\n') {
        return text.replace('\r', "\n").into();
    }
    let lines: Vec<&str> = text
        .split('\n')
        .map(|line| line.trim_end_matches('\r'))
        .collect();
    lines.join("\n").into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, GBK};

    fn read(bytes: &[u8]) -> String {
        clean_lines(&decode(bytes, None).text).into_owned()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let saved: [&[u8]; 9] = [
            b"No",
            b"No\r\n",
            b"No\r\r\n",
            b"No\r",
            b"No\r\n\x1a",
            b"\xef\xbb\xbfNo",
            b"\xff\xfeN\0o\0",
            b"\xfe\xff\0N\0o",
            b"N\0o\0\r\0\n\0",
        ];
        for bytes in saved {
            assert_eq!(read(bytes), "No\n", "{bytes:?}");
        }
        assert_eq!(read(b""), "");
    }

    #[test]
    fn big5_and_gbk_are_told_apart_on_short_text() {
        let samples = [
            (
                BIG5,
                &["王小明", "測試", "// 成功", "許功蓋", "是", "請輸入數字："][..],
            ),
            (
                GBK,
                &["王小明", "测试", "// 成功", "张三", "是", "请输入数字："][..],
            ),
        ];
        for (encoding, texts) in samples {
            for text in texts {
                let bytes = encoding.encode(text).0;
                let decoded = decode(&bytes, None);
                assert_eq!((&*decoded.text, decoded.sure), (*text, true));
            }
        }
    }

    #[test]
    fn other_legacy_text_is_not_claimed_as_sure() {
        assert!(!decode(b"caf\xe9 cr\xe8me\n", None).sure);
        assert!(!decode(b"\xff\xfe\0\0N\0\0\0", None).sure);
    }
}

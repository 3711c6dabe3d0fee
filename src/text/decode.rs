//! From bytes as people save them to clean UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

/// A legacy encoding is guessed from this much, starting at the first byte outside ASCII.
const SAMPLE_BYTES: usize = 64 * 1024;

/// Characters frequent in names and programming exercises, in both scripts. Big5 and GBK each
/// decode the other's bytes without error, so only what comes out tells them apart.
const FREQUENT: &str = "的一是不了在有人中大上下为為个個到以和年生出入可能要对對错錯否无無解成功失败敗请請输輸\
数數字独獨行列格第题題目作业業程式序结結果正确確答案判断斷检檢查姓名学學号號班级級绩績分组組测測试試你好世界\
王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許邓鄧韩韓冯馮曹彭曾蔡洪邱廖赖賴\
小明华華文志伟偉建国國美玲雅婷怡君家俊宏杰傑芳娜敏静靜丽麗强強军軍平子宇涵欣佳三四五六";

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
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
    let (encoding, body, sure) = if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        (
            encoding,
            &bytes[mark..],
            !bytes.starts_with(b"\xff\xfe\0\0"),
        )
    } else if let Some(encoding) = unmarked_utf16(bytes) {
        (encoding, bytes, true)
    } else if let Ok(text) = std::str::from_utf8(bytes) {
        return Decoded {
            text: text.into(),
            encoding: UTF_8.name(),
            sure: true,
        };
    } else {
        let (encoding, sure) = legacy.map_or_else(|| guess(bytes), |given| (given, true));
        (encoding, bytes, sure)
    };
    let (text, damaged) = encoding.decode_without_bom_handling(body);
    Decoded {
        text,
        encoding: encoding.name(),
        sure: sure && !damaged,
    }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(1024)];
    let zeros = |side: usize| {
        head.chunks_exact(2)
            .filter(|unit| unit[side] == 0 && unit[1 - side] >= b'\t')
            .count()
    };
    let fits =
        |side| bytes.len() >= 4 && bytes.len().is_multiple_of(2) && zeros(side) * 4 > head.len();
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|(side, _)| fits(*side))
        .map(|(_, encoding)| encoding)
}

/// The likeliest legacy encoding of `bytes`, and whether it stands clear of the others.
pub fn guess(bytes: &[u8]) -> (&'static Encoding, bool) {
    let start = bytes
        .iter()
        .position(|byte| !byte.is_ascii())
        .unwrap_or(0)
        .saturating_sub(16);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let (big5, gbk) = (commonness(sample, BIG5), commonness(sample, GBK));
    let (best, score) = if big5 > gbk { (BIG5, big5) } else { (GBK, gbk) };
    if score >= 0.9 && (big5 - gbk).abs() >= 0.25 {
        return (best, true);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let detected = detector.guess(None, Utf8Detection::Deny);
    (
        if score >= 0.9 && detected != BIG5 && detected != GBK {
            best
        } else {
            detected
        },
        false,
    )
}

/// The mean over non-ASCII characters: 2 for a frequent one, 1 for an everyday one, else -1.
fn commonness(bytes: &[u8], encoding: &'static Encoding) -> f64 {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let scores: Vec<f64> = (text.chars().filter(|c| !c.is_ascii()).take(2000))
        .map(|c| {
            let mut buffer = [0; 4];
            let everyday = match *encoding.encode(c.encode_utf8(&mut buffer)).0 {
                [lead, _] if encoding == BIG5 => matches!(lead, 0xa1 | 0xa4..=0xc6),
                [lead, trail] => trail >= 0xa1 && matches!(lead, 0xa1 | 0xa3 | 0xb0..=0xd7),
                _ => false,
            };
            match (FREQUENT.contains(c), everyday) {
                (true, _) => 2.0,
                (false, true) => 1.0,
                (false, false) => -1.0,
            }
        })
        .collect();
    scores.iter().sum::<f64>() / scores.len().max(1) as f64
}

/// LF line ends and a final newline, without stray byte-order or DOS end-of-file marks.
pub fn clean_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.strip_suffix('\x1a').unwrap_or(text);
    let mut clean: Cow<str> = match (text.contains('\r'), text.contains('\n')) {
        (false, _) => text.into(),
        (true, false) => text.replace('\r', "\n").into(),
        (true, true) => text
            .split('\n')
            .map(|line| line.trim_end_matches('\r'))
            .collect::<Vec<_>>()
            .join("\n")
            .into(),
    };
    if !clean.is_empty() && !clean.ends_with('\n') {
        clean.to_mut().push('\n');
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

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

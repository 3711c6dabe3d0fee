//! Guesses the encoding of text that is not Unicode.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK};

/// The guess is made from this much, starting just before the first byte outside ASCII.
const SAMPLE_BYTES: usize = 64 * 1024;
/// How much of the ASCII before that byte is part of the sample.
const CONTEXT_BYTES: usize = 16;
/// How many characters outside ASCII are scored.
const SCORED_CHARS: usize = 2000;
/// The [`commonness`] from which text passes for Chinese.
const CHINESE_SCORE: f64 = 0.9;
/// The lead in [`commonness`] that settles it between Big5 and GBK.
const CLEAR_LEAD: f64 = 0.25;

/// Characters frequent in names and programming exercises, in both scripts. Big5 and GBK each
/// decode the other's bytes without error, so only what comes out tells them apart.
const FREQUENT: &str = "\
    的一是不了在有人中大上下为為个個到以和年生出入可能要对對错錯否无無解成功失败敗请\
    請输輸数數字独獨行列格第题題目作业業程式序结結果正确確答案判断斷检檢查姓名学學号\
    號班级級绩績分组組测測试試你好世界王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱\
    胡郭何林高罗羅郑鄭梁谢謝宋唐许許邓鄧韩韓冯馮曹彭曾蔡洪邱廖赖賴小明华華文志伟偉建\
    国國美玲雅婷怡君家俊宏杰傑芳娜敏静靜丽麗强強军軍平子宇涵欣佳三四五六";

/// The likeliest legacy encoding of `bytes`, and whether it stands clear of the others.
pub fn guess(bytes: &[u8]) -> (&'static Encoding, bool) {
    let sample = sample_of(bytes);
    let big5 = commonness(sample, BIG5);
    let gbk = commonness(sample, GBK);
    let likelier = if big5 > gbk { BIG5 } else { GBK };
    let is_chinese = big5.max(gbk) >= CHINESE_SCORE;
    if is_chinese && (big5 - gbk).abs() >= CLEAR_LEAD {
        return (likelier, true);
    }
    // The general detector may choose between the two, but not overrule that it is Chinese.
    let detected = detect(sample);
    if is_chinese && detected != BIG5 && detected != GBK {
        (likelier, false)
    } else {
        (detected, false)
    }
}

fn sample_of(bytes: &[u8]) -> &[u8] {
    let first_outside_ascii = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let start = first_outside_ascii.saturating_sub(CONTEXT_BYTES);
    &bytes[start..bytes.len().min(start + SAMPLE_BYTES)]
}

fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// The mean over non-ASCII characters: 2 for a frequent one, 1 for an everyday one, else -1.
fn commonness(bytes: &[u8], encoding: &'static Encoding) -> f64 {
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let mut total = 0.0;
    let mut count = 0;
    for c in text.chars().filter(|c| !c.is_ascii()).take(SCORED_CHARS) {
        total += if FREQUENT.contains(c) {
            2.0
        } else if is_everyday(c, encoding) {
            1.0
        } else {
            -1.0
        };
        count += 1;
    }
    total / f64::from(count.max(1))
}

/// Whether `c` is in the rows that Big5 or GBK keeps for punctuation and for common characters.
fn is_everyday(c: char, encoding: &'static Encoding) -> bool {
    let mut buffer = [0; 4];
    let (bytes, ..) = encoding.encode(c.encode_utf8(&mut buffer));
    match *bytes {
        [lead, _] if encoding == BIG5 => matches!(lead, 0xa1 | 0xa4..=0xc6),
        [lead, trail] => trail >= 0xa1 && matches!(lead, 0xa1 | 0xa3 | 0xb0..=0xd7),
        _ => false,
    }
}

/// Whether `c` is a Chinese character.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

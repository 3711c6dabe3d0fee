//! What the columns of a class list are called. Each list is as `simplified` leaves a heading,
//! best first.

use super::cells::simplified;

#[rustfmt::skip]
pub const IDS: &[&str] = &[
    "studentid", "studentnumber", "studentno", "sisuserid", "sis使用者id", "sis用户id", "idnumber",
    "學號", "学号", "學生編號", "学生编号", "學生id", "学生id", "sid", "id", "userid",
    "matrikelnummer", "matrikelnr", "matrnr", "matricola", "matricule", "matrícula", "学籍番号", "학번",
    "sisloginid", "sis登入id", "sis登录id", "username", "login", "loginid",
    "帳號", "账号", "用户名", "使用者名稱",
    "email", "emailaddress", "電子郵件", "电子邮件", "電子郵件信箱", "邮箱", "identifier",
];
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "fullname", "studentname", "name", "student",
    "姓名", "全名", "學生姓名", "学生姓名", "中文姓名", "學生", "学生", "氏名", "성명",
];
#[rustfmt::skip]
pub const GIVEN_NAMES: &[&str] = &[
    "firstname", "givenname", "名字", "名", "vorname", "prénom", "nombre", "nome", "voornaam",
];
#[rustfmt::skip]
pub const FAMILY_NAMES: &[&str] = &[
    "lastname", "surname", "familyname", "姓氏", "姓", "familienname", "nachname", "nom",
    "apellidos", "apellido", "cognome", "achternaam",
];
#[rustfmt::skip]
pub const TEAMS: &[&str] = &[
    "team", "teamname", "group", "groupname", "gruppe", "groupe", "grupo", "gruppo", "groep",
    "grup", "grupa", "grupp", "skupina", "ryhmä", "csoport", "taldea", "nhóm", "группа", "группы",
    "組別", "组别", "小組", "小组", "群組", "群组", "分組", "分组", "隊伍", "队伍", "グループ", "그룹",
];
pub const MOODLE_IDS: &[&str] = &["identifier", "識別碼", "识别码", "标识符"];
pub const GRADES: &[&str] = &[
    "grade", "score", "mark", "成績", "成绩", "分數", "分数", "得分", "評分", "评分",
];

/// Whether a heading is that of a column that says who a row is about.
pub(super) fn is_identifying(heading: &str) -> bool {
    let lists = [IDS, NAMES, GIVEN_NAMES, FAMILY_NAMES, MOODLE_IDS];
    let mut names = lists.into_iter().flatten();
    names.any(|name| is_called(heading, name))
}

/// A bilingual heading, such as `學號 (Student ID)`, also goes by its Chinese half.
pub(super) fn is_called(heading: &str, name: &str) -> bool {
    let whole = simplified(heading);
    let (english, chinese): (String, String) = whole.chars().partition(char::is_ascii);
    whole == name || (chinese == name && is_known_half(&english))
}

fn is_known_half(half: &str) -> bool {
    [IDS, NAMES, GRADES, TEAMS]
        .iter()
        .any(|it| it.contains(&half))
}

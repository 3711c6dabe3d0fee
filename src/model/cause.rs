//! The fixed list of causes that a diagnosis can name. Each has a message of its own name in
//! report/words/messages/.

use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    // The first error of a compiler.
    MissingSemicolon,
    MissingColon,
    MissingComma,
    UnpairedBracket,
    UnclosedBrace,
    ExtraBrace,
    UnclosedQuote,
    UnclosedComment,
    FullWidthPunctuation,
    StrayCharacter,
    MisspeltKeyword,
    NoSuchOperator,
    NumberBeforeName,
    BareCondition,
    CommaInFor,
    SemicolonInDefine,
    StreamDirection,
    NotImported,
    UnknownName,
    UnknownFunction,
    UnknownMember,
    UnknownLibrary,
    MissingMain,
    DeclaredTwice,
    ConflictingDeclaration,
    WrongArguments,
    WrongType,
    NotAssignable,
    NotIndexable,
    NotCallable,
    ElseWithoutIf,
    ElseWithCondition,
    MisplacedJump,
    Indentation,
    PrintWithoutBrackets,
    NeedsAnObject,
    UndeclaredException,
    UnreachableCode,
    CompileError,
    MissingFunction,

    // A crash, or a misuse of memory.
    IndexOutOfRange,
    MissingItem,
    DivisionByZero,
    NullValue,
    BadAddress,
    DeadMemory,
    BadFree,
    OverlappingCopy,
    UnterminatedString,
    Leak,
    StackOverflow,
    IntegerOverflow,
    BadArraySize,
    InputFormat,
    InputEnded,
    WrongCount,
    ChangedWhileLooping,
    Exception,
    ExitCode,
    EndlessLoop,

    // Code that does not do what it seems to.
    Uninitialised,
    ScanfWithoutAddress,
    FormatMismatch,
    FormatCount,
    EmptyBody,
    AssignmentInCondition,
    ChainedComparison,
    BareAlternative,
    CaretAsPower,
    MissingBraces,
    MissingBreak,
    CharacterIsBlank,
    InputIsText,
    NoEffect,
    NotCalled,
    StringComparison,
    IntegerDivision,
    LoopRunsOnce,
    NoBranchPrints,
    MissingReturn,
    ReturnsNone,
    PrintsInsteadOfReturning,
    ResultIsNone,
    WrongResultType,

    // An output that is nearly right, the widest fault first.
    ExtraText,
    Wording,
    LetterCase,
    Punctuation,
    Spacing,
    Decimals,

    // What a repair has mended.
    WrongComparison,
    WrongCondition,
    WrongOperator,
    WrongFormula,
    Precedence,
    WrongOrder,
    LoopBound,
    OffByOne,
    StartingValue,
    WrongValue,
    WrongVariable,
    IndexAndItem,
    WrongFunction,
    NumberType,
    WrongConversion,
    WrongBrackets,
    SharedList,
    SortOrder,
    ArrayTooSmall,
    MissingText,
    ExtraStatement,
    MisplacedStatement,
    WrongBranching,
    IfOrWhile,
    WrongExit,
    MissingStop,
    MissingReset,
    MissingStep,
}

impl Cause {
    /// Its `kind` in the JSON report.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Whether it is about how an answer is written, and not about the answer.
    pub fn is_of_format(self) -> bool {
        (Self::ExtraText..=Self::Decimals).contains(&self)
    }
}

# What a compiler, a trace or the output shows. $subject is a piece of the student's code.

## The first error of a compiler

cause-missing-semicolon = A `;` is missing at the end of the statement. Add one.
    .title = Missing semicolon

cause-missing-colon = A `:` is missing at the end of this line. Add one.
    .title = Missing colon

cause-missing-comma = Two values stand side by side here. Put a `,` or an operator between them.
    .title = Missing comma

cause-unpaired-bracket = The brackets here do not pair up. Each `(` needs a `)`, and each `[` a `]`.
    .title = Unpaired bracket

cause-unclosed-brace = A `{"{"}` is never closed. Indent the code to see where the `{"}"}` is missing.
    .title = Missing closing brace

cause-extra-brace = There is one `{"}"}` too many or one `{"{"}` too few, so a function ends before its code does.
    .title = Extra closing brace

cause-unclosed-quote = A string starts on this line and does not end. Add the closing quote.
    .title = Missing closing quote

cause-unclosed-comment = This comment never ends. Close it with `*/`.
    .title = Unclosed comment

cause-full-width-punctuation =
    { $has_subject ->
        [yes] `{ $subject }` is full-width or curly punctuation. Switch the keyboard to English and type it again.
       *[no] A character here is full-width or curly punctuation. Switch the keyboard to English and type it again.
    }
    .title = Full-width punctuation

cause-stray-character = This line has a character that cannot be in code. Delete it, or put it in a comment or a string.
    .title = Stray character

cause-misspelt-keyword =
    { $has_subject ->
        [yes] `{ $subject }` is not how the keyword is written. Check its spelling and capitals, as in `if`, `else if` (in Python, `elif`) and `#include`.
       *[no] A word on this line is not how the keyword is written. Check its spelling and capitals, as in `if`, `else if` (in Python, `elif`) and `#include`.
    }
    .title = Misspelt keyword

cause-no-such-operator =
    { $has_subject ->
        [yes] `{ $subject }` is not an operator of this language. To compare, write `>=` or `<=`. Python has `and`, `or` and `+= 1` in place of `&&`, `||` and `++`.
       *[no] This line has an operator that this language does not have. To compare, write `>=` or `<=`. Python has `and`, `or` and `+= 1` in place of `&&`, `||` and `++`.
    }
    .title = No such operator

cause-number-before-name = A letter follows a number here. A product needs its `*`, as in `2 * x`, and a name cannot start with a digit.
    .title = Letter right after a number

cause-bare-condition = The whole condition must be inside one pair of brackets, as in `if (a > 0 && b > 0)`.
    .title = Condition outside brackets

cause-comma-in-for = The three parts of a `for` are separated by `;`, not by `,`: `for (i = 0; i < n; i++)`.
    .title = Comma in a for

cause-semicolon-in-define = The `;` at the end of this `#define` is copied to wherever the name is used. Remove it.
    .title = Semicolon after #define

cause-stream-direction = The arrows point the wrong way. Read with `cin >> x`, and print with `cout << x`.
    .title = << and >> mixed up

cause-not-imported =
    { $has_subject ->
        [yes] `{ $subject }` is from the standard library, and has not been brought in. C++ needs its `#include`, and `using namespace std;` or `std::`. Java needs an `import`.
       *[no] A name on this line is from the standard library, and has not been brought in. C++ needs its `#include`, and `using namespace std;` or `std::`. Java needs an `import`.
    }
    .title = Missing include, std or import

cause-unknown-name =
    { $has_subject ->
        [yes] `{ $subject }` is not defined here. Check its spelling and capitals, and define or import it before you use it.
       *[no] A name on this line is not defined here. Check its spelling and capitals, and define or import it before you use it.
    }
    .title = Unknown name

cause-unknown-function =
    { $has_subject ->
        [yes] `{ $subject }` is called but defined nowhere. Check its spelling and capitals, or write it.
       *[no] A function is called but defined nowhere. Check its spelling and capitals, or write it.
    }
    .title = Unknown function

cause-unknown-member =
    { $has_subject ->
        [yes] This value has no `{ $subject }` to use in this way. Check the spelling, whether it needs `()`, and the type of what is before the dot.
       *[no] This value has no such member or method. Check the spelling, whether it needs `()`, and the type of what is before the dot.
    }
    .title = Unknown member or method

cause-unknown-library =
    { $has_subject ->
        [yes] `{ $subject }` cannot be found. Check its spelling; if it is yours, hand it in too.
       *[no] The header or module named here cannot be found. Check its spelling; if it is yours, hand it in too.
    }
    .title = Unknown header or module

cause-missing-main = The program has no `main` to start at. Check its spelling and how it is declared.
    .title = No main function

cause-declared-twice =
    { $has_subject ->
        [yes] `{ $subject }` is declared twice. Remove one declaration, or choose another name.
       *[no] This name is declared twice. Remove one declaration, or choose another name.
    }
    .title = Declared twice

cause-conflicting-declaration =
    { $has_subject ->
        [yes] `{ $subject }` has other types here than where it was first declared or used. Declare it once, above its first use.
       *[no] This name has other types here than where it was first declared or used. Declare it once, above its first use.
    }
    .title = Conflicting declarations

cause-wrong-arguments =
    { $has_subject ->
        [yes] The arguments of this call do not fit `{ $subject }`. Check their number and types.
       *[no] The arguments of this call do not fit the function. Check their number and types.
    }
    .title = Wrong arguments

cause-wrong-type = A value here is of a type that cannot be used in this way. Check the type of each value on the line.
    .title = Wrong type

cause-not-assignable = What is on the left of `=` cannot be given a value. To compare, write `==`.
    .title = Cannot be assigned to

cause-not-indexable = An index in `[ ]` is applied to something that is not an array or a list.
    .title = Not an array

cause-not-callable = Something that is not a function is called here. Look for a missing `*`, `( )` in place of `[ ]`, or a variable with a function's name.
    .title = Not a function

cause-else-without-if = This `else` belongs to no `if`. Look for a `;` after the `if (…)`, or for missing braces around its statements.
    .title = Else without if

cause-else-with-condition = `else` takes no condition. Remove it, or write `else if` (in Python, `elif`).
    .title = Else with a condition

cause-misplaced-jump = `break` and `continue` must be inside a loop, and `return` inside a function. Check where the block ends.
    .title = Misplaced break or return

cause-indentation = This line is not indented as its block needs. Indent after each `:`, line up the lines of a block, and do not mix tabs and spaces.
    .title = Indentation

cause-print-without-brackets = In Python 3, `print` needs brackets: `print(x)`.
    .title = Print without brackets

cause-needs-an-object =
    { $has_subject ->
        [yes] `{ $subject }` belongs to an object, and is used in a `static` method. Make it `static`, or create an object first.
       *[no] This member belongs to an object, and is used in a `static` method. Make it `static`, or create an object first.
    }
    .title = Not static

cause-undeclared-exception = This line may throw an exception. Catch it, or add `throws` to the method.
    .title = Undeclared exception

cause-unreachable-code = This line can never run. Look at the `return`, `break` or endless loop before it.
    .title = Unreachable code

cause-compile-error = The compiler first stops at this line. Read its first message, and check this line and the one before.
    .title = Another compile error

cause-missing-function = The problem asks for a function or class that your code does not define. Check its name, letter for letter.
    .title = Missing function

## A crash, or a misuse of memory

cause-index-out-of-range = This line reaches outside an array, a list or a string. With n items, the indexes go from 0 to n - 1; with none, there is no index at all.
    .title = Index out of range

cause-missing-item = This line looks for a key or an item that is not there, or takes one from an empty collection. Check for that first.
    .title = Item not there

cause-division-by-zero = This line divides by zero, or takes a remainder by zero. Handle that case first.
    .title = Division by zero

cause-null-value = This line uses a value that is null (`NULL`, `None` or `undefined`). Find where it should have been set.
    .title = Null or None used

cause-bad-address = This line uses memory that is not the program's. Check each pointer and index on it.
    .title = Bad address

cause-dead-memory = This line uses memory that was freed, or a local variable whose block has ended.
    .title = Memory used after its end

cause-bad-free = This line frees memory twice, or not in the way that it was allocated.
    .title = Wrong free

cause-overlapping-copy = The source and the target of this copy overlap. Use `memmove`, or another buffer.
    .title = Overlapping copy

cause-unterminated-string = A string on this line has no `'\0'` at its end, so it runs on into whatever follows. Put one after its last character.
    .title = String without an end

cause-leak = Memory that is allocated, or a file that is opened, is never freed or closed.
    .title = Not freed or closed

cause-stack-overflow = The stack runs out here: a recursion goes too deep or never reaches its base case, or a local array is too large.
    .title = Stack overflow

cause-integer-overflow = A result on this line does not fit its integer type. Check the values, or compute in a wider type.
    .title = Integer overflow

cause-bad-array-size = This array's size is zero, negative or far too large. Read or compute the size before you create the array.
    .title = Bad array size

cause-input-format = The text that this line reads or converts is not in the form that it expects. If that is input, compare it with the sample: the types, the separators, and how many values are on a line.
    .title = Input read in the wrong form

cause-input-ended = This line reads more input than there is. Check how many values or lines you read.
    .title = Reads past the input

cause-wrong-count = The number of values here is not the number of names that they are assigned to.
    .title = Wrong number of values

cause-changed-while-looping = Items are added to or removed from a collection while a loop runs over it, so the loop skips some or fails. Loop over a copy, or build a new one.
    .title = Changed while looped over

cause-exception = The program stops at this line, with an error that nothing catches.
    .title = Another uncaught error

cause-exit-code = This line ends the program with a code that means failure. Use 0, or see why it gets here.
    .title = Exit code not 0

cause-endless-loop = This loop never ends, or takes far too many turns. Check that each turn brings its condition nearer to false.
    .title = Endless or slow loop

## Code that does not do what it seems to

cause-uninitialised =
    { $has_subject ->
        [yes] `{ $subject }` is read before it has been given a value. Give it one first, on every path.
       *[no] A variable here is read before it has been given a value. Give it one first, on every path.
    }
    .title = Uninitialised variable

cause-scanf-without-address = `scanf` needs the address of each variable that it fills. Put `&` before the variable.
    .title = Scanf without &

cause-format-mismatch =
    { $has_subject ->
        [yes] `{ $subject }` does not match the value that is given for it. Use `%d` for `int`, `%lld` for `long long`, and `%f` for `float`; `scanf` needs `%lf` for `double`, and `printf` takes no `&`.
       *[no] A format on this line does not match the value that is given for it. Use `%d` for `int`, `%lld` for `long long`, and `%f` for `float`; `scanf` needs `%lf` for `double`, and `printf` takes no `&`.
    }
    .title = Format does not match

cause-format-count = The number of `%` formats here is not the number of values after them.
    .title = Formats and values differ in number

cause-empty-body =
    { $has_subject ->
        [yes] The `;` right after `{ $subject }` ends it, so the code below is not part of it. Remove the `;`.
       *[no] The `;` right after the condition ends it, so the code below is not part of it. Remove the `;`.
    }
    .title = Semicolon after if or a loop

cause-assignment-in-condition = `=` in this condition gives a value, and does not compare. To compare, write `==`.
    .title = = in a condition

cause-chained-comparison = Comparisons in a row do not mean here what they seem to. Write each one apart, and join them with "and" (`&&` in C).
    .title = Chained comparison

cause-bare-alternative = A value that stands alone after "or" is not compared with anything. Repeat the comparison for each, as in `x == 1 || x == 2` (in Python, `x == 1 or x == 2`).
    .title = Value alone after or

cause-caret-as-power = `^` is not a power: it is the "exclusive or" of bits. Write `x * x` for a square.
    .title = ^ used as a power

cause-missing-braces = Only the first statement after this line belongs to it, however the others are indented. Put braces around them all.
    .title = Missing braces

cause-missing-break = After this line the program runs on into the next `case`. End each `case` with `break;`.
    .title = Missing break

cause-character-is-blank = `%c` also reads a space or the end of the last line. Put a space before it to skip those: `" %c"`.
    .title = %c reads a blank

cause-input-is-text = `input()` gives text, even when that is digits. Turn it into a number with `int(…)` before you compute or compare.
    .title = Input left as text

cause-no-effect = This statement changes nothing: its result is thrown away. Assign the result with `=`, or return it.
    .title = Statement with no effect

cause-not-called =
    { $has_subject ->
        [yes] `{ $subject }` is named but not called. Add `()` after it.
       *[no] This method is named but not called. Add `()` after it.
    }
    .title = Method not called

cause-string-comparison = `==` asks whether two strings are at the same place, not whether they have the same text. Use `strcmp` in C, or `equals` in Java.
    .title = Strings compared with ==

cause-integer-division =
    { $has_subject ->
        [yes] `{ $subject }` divides whole numbers, so the fraction is lost. Make one side a decimal, as in `1.0 / 2`.
       *[no] This divides whole numbers, so the fraction is lost. Make one side a decimal, as in `1.0 / 2`.
    }
    .title = Integer division

cause-loop-runs-once = Every path through this loop leaves it, so it never has a second turn. Move this statement to after the loop, or put it under a condition.
    .title = Loop ends in its first turn

cause-no-branch-prints = On some input, no branch of this `if` or of those after it prints the answer. Look for a case that the conditions leave out, such as equal values or a boundary.
    .title = A case is left out

cause-missing-return =
    { $has_subject ->
        [yes] `{ $subject }` can reach its end without returning a value. Make sure that every path ends in a `return` with one.
       *[no] A function can reach its end without returning a value. Make sure that every path ends in a `return` with one.
    }
    .title = Missing return

cause-returns-none = This line returns `None` where a value is expected.
    .title = Returns None

cause-prints-instead-of-returning =
    { $has_subject ->
        [yes] `{ $subject }` prints its result, and so returns `None`. Use `return` in place of `print`.
       *[no] This function prints its result, and so returns `None`. Use `return` in place of `print`.
    }
    .title = Prints instead of returning

cause-result-is-none =
    { $has_subject ->
        [yes] `{ $subject }` changes the list itself, and returns `None`. Call it on a line of its own, and then use the list.
       *[no] This method changes the list itself, and returns `None`. Call it on a line of its own, and then use the list.
    }
    .title = Result of a method that returns None

cause-wrong-result-type = This line returns a value of another type than the test expects, such as a tuple or a set for a list.
    .title = Result of the wrong type

## An output that is nearly right

cause-extra-text = This line prints text that is not asked for, such as a prompt or a debugging message. Print only the answer.
    .title = Prompt or extra text

cause-letter-case = This line prints capitals where small letters are expected, or the reverse. Copy the text from the problem.
    .title = Letter case

cause-wording = The words that this line prints are not quite the expected ones. Copy the text from the problem, letter for letter.
    .title = Spelling or wording

cause-punctuation = What this line prints has a punctuation mark missing, extra or different. Compare it with the sample.
    .title = Punctuation

cause-spacing = A space or a line break is missing or extra in what this line prints, or right after it.
    .title = Spaces or line breaks

cause-decimals = This line prints the right number with the wrong number of decimals. Use the format that the problem asks for.
    .title = Number of decimals

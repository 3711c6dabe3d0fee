# 從編譯器、執行過程或輸出看出的原因。$subject 是學生程式碼中的一小段。

cause-missing-semicolon = 敘述的結尾少了 `;`，請補上。
    .title = 少了分號

cause-missing-colon = 這一行的結尾少了 `:`，請補上。
    .title = 少了冒號

cause-missing-comma = 這裡有兩個值直接相連，請在中間加上 `,` 或運算子。
    .title = 少了逗號

cause-unpaired-bracket = 這裡的括號不成對。每個 `(` 都要有 `)`，每個 `[` 都要有 `]`。
    .title = 括號不成對

cause-unclosed-brace = 有一個 `{"{"}` 沒有對應的 `{"}"}`。把程式碼縮排整齊，就能看出少在哪裡。
    .title = 少了右大括號

cause-extra-brace = 多了一個 `{"}"}` 或少了一個 `{"{"}`，函式在程式碼結束之前就結束了。
    .title = 多了右大括號

cause-unclosed-quote = 這一行的字串沒有結束，請補上結尾的引號。
    .title = 少了結尾的引號

cause-unclosed-comment = 這個註解沒有結束，請用 `*/` 結尾。
    .title = 註解沒有結束

cause-full-width-punctuation =
    { $has_subject ->
        [yes] `{ $subject }` 是全形或彎的標點。請把輸入法切換成英文，再打一次。
       *[no] 這裡有一個字元是全形或彎的標點。請把輸入法切換成英文，再打一次。
    }
    .title = 全形標點

cause-stray-character = 這一行有不能出現在程式碼裡的字元。請刪掉它，或放進註解或字串。
    .title = 多餘的字元

cause-misspelt-keyword =
    { $has_subject ->
        [yes] `{ $subject }` 不是關鍵字的正確寫法。請檢查拼字和大小寫，例如 `if`、`else if`（Python 是 `elif`）和 `#include`。
       *[no] 這一行有個字不是關鍵字的正確寫法。請檢查拼字和大小寫，例如 `if`、`else if`（Python 是 `elif`）和 `#include`。
    }
    .title = 關鍵字拼錯

cause-no-such-operator =
    { $has_subject ->
        [yes] 這個語言沒有 `{ $subject }` 運算子。比較大小請寫 `>=` 或 `<=`；Python 用 `and`、`or` 和 `+= 1`，不用 `&&`、`||` 和 `++`。
       *[no] 這一行用了這個語言沒有的運算子。比較大小請寫 `>=` 或 `<=`；Python 用 `and`、`or` 和 `+= 1`，不用 `&&`、`||` 和 `++`。
    }
    .title = 沒有這個運算子

cause-number-before-name = 這裡的數字後面緊接著字母。乘法不能省略 `*`，例如 `2 * x`；名稱也不能以數字開頭。
    .title = 數字後面緊接字母

cause-bare-condition = 整個條件都要放在同一對小括號裡，例如 `if (a > 0 && b > 0)`。
    .title = 條件沒有放在括號裡

cause-comma-in-for = `for` 的三個部分要用 `;` 分隔，不是 `,`：`for (i = 0; i < n; i++)`。
    .title = for 裡用了逗號

cause-semicolon-in-define = 這個 `#define` 結尾的 `;` 會跟著代換到每個用到它的地方，請刪掉。
    .title = #define 後多了分號

cause-stream-direction = 箭頭的方向反了。輸入用 `cin >> x`，輸出用 `cout << x`。
    .title = 混淆 << 與 >>

cause-not-imported =
    { $has_subject ->
        [yes] `{ $subject }` 來自標準函式庫，但還沒有引入。C++ 需要對應的 `#include`，以及 `using namespace std;` 或 `std::`；Java 需要 `import`。
       *[no] 這一行有個名稱來自標準函式庫，但還沒有引入。C++ 需要對應的 `#include`，以及 `using namespace std;` 或 `std::`；Java 需要 `import`。
    }
    .title = 少了 include、std 或 import

cause-unknown-name =
    { $has_subject ->
        [yes] `{ $subject }` 在這裡沒有定義。請檢查拼字和大小寫，並且先定義或匯入再使用。
       *[no] 這一行有個名稱在這裡沒有定義。請檢查拼字和大小寫，並且先定義或匯入再使用。
    }
    .title = 未定義的名稱

cause-unknown-function =
    { $has_subject ->
        [yes] 程式呼叫了 `{ $subject }`，卻沒有定義它。請檢查拼字和大小寫，或把它寫出來。
       *[no] 程式呼叫了一個函式，卻沒有定義它。請檢查拼字和大小寫，或把它寫出來。
    }
    .title = 未定義的函式

cause-unknown-member =
    { $has_subject ->
        [yes] 這個值沒有可以這樣使用的 `{ $subject }`。請檢查拼字、該不該加 `()`，以及點號前面那個值的型別。
       *[no] 這個值沒有這個成員或方法。請檢查拼字、該不該加 `()`，以及點號前面那個值的型別。
    }
    .title = 沒有這個成員或方法

cause-unknown-library =
    { $has_subject ->
        [yes] 找不到 `{ $subject }`。請檢查拼字；如果是你自己寫的，請一起繳交。
       *[no] 找不到這個標頭檔或模組。請檢查拼字；如果是你自己寫的，請一起繳交。
    }
    .title = 找不到標頭檔或模組

cause-missing-main = 程式沒有可以開始執行的 `main`。請檢查它的拼字和宣告方式。
    .title = 沒有 main

cause-declared-twice =
    { $has_subject ->
        [yes] `{ $subject }` 宣告了兩次。請刪掉其中一個宣告，或換個名稱。
       *[no] 這個名稱宣告了兩次。請刪掉其中一個宣告，或換個名稱。
    }
    .title = 重複宣告

cause-conflicting-declaration =
    { $has_subject ->
        [yes] `{ $subject }` 在這裡的型別，和先前宣告或使用時不同。請在第一次使用之前宣告它，並保持一致。
       *[no] 這個名稱在這裡的型別，和先前宣告或使用時不同。請在第一次使用之前宣告它，並保持一致。
    }
    .title = 宣告不一致

cause-wrong-arguments =
    { $has_subject ->
        [yes] 這次呼叫的引數和 `{ $subject }` 不符。請檢查引數的個數和型別。
       *[no] 這次呼叫的引數和函式不符。請檢查引數的個數和型別。
    }
    .title = 引數不符

cause-wrong-type = 這裡有個值的型別不能這樣使用。請檢查這一行每個值的型別。
    .title = 型別不符

cause-not-assignable = `=` 左邊的東西不能被指定值。如果要比較，請寫 `==`。
    .title = 不能被指定值

cause-not-indexable = `[ ]` 用在不是陣列或串列的東西上。
    .title = 不是陣列

cause-not-callable = 這裡呼叫的東西不是函式。請檢查是否少了 `*`、把 `[ ]` 寫成 `( )`，或變數和函式同名。
    .title = 不是函式

cause-else-without-if = 這個 `else` 沒有對應的 `if`。請檢查 `if (…)` 後面是否多了 `;`，或它的敘述是否少了大括號。
    .title = else 沒有對應的 if

cause-else-with-condition = `else` 後面不能接條件。請刪掉條件，或改寫成 `else if`（Python 是 `elif`）。
    .title = else 帶了條件

cause-misplaced-jump = `break` 和 `continue` 必須在迴圈裡，`return` 必須在函式裡。請檢查區塊在哪裡結束。
    .title = break 或 return 位置不對

cause-indentation = 這一行的縮排不對。`:` 之後要縮排，同一區塊要對齊，也不要混用 Tab 和空格。
    .title = 縮排錯誤

cause-print-without-brackets = Python 3 的 `print` 需要括號：`print(x)`。
    .title = print 少了括號

cause-needs-an-object =
    { $has_subject ->
        [yes] `{ $subject }` 屬於物件，卻用在 `static` 方法裡。請把它宣告成 `static`，或先建立物件。
       *[no] 這個成員屬於物件，卻用在 `static` 方法裡。請把它宣告成 `static`，或先建立物件。
    }
    .title = 不是 static

cause-undeclared-exception = 這一行可能拋出例外。請捕捉它，或在方法加上 `throws`。
    .title = 未處理的例外

cause-unreachable-code = 這一行永遠不會執行。請檢查它前面的 `return`、`break` 或無窮迴圈。
    .title = 執行不到的程式碼

cause-compile-error = 編譯器在這一行遇到第一個錯誤。請讀它的第一則訊息，並檢查這一行和上一行。
    .title = 其他編譯錯誤

cause-missing-function = 題目要求的函式或類別，你的程式沒有定義。請逐字檢查它的名稱。
    .title = 少了題目要求的函式

cause-index-out-of-range = 這一行存取到陣列、串列或字串的範圍之外。有 n 個元素時，索引是 0 到 n - 1；沒有元素時，任何索引都不能用。
    .title = 索引超出範圍

cause-missing-item = 這一行要找的鍵或元素不存在，或是容器已經空了。請先檢查再取用。
    .title = 找不到元素

cause-division-by-zero = 這一行除以零，或對零取餘數。請先處理這種情況。
    .title = 除以零

cause-null-value = 這一行用到了空值（`NULL`、`None` 或 `undefined`）。請找出它應該在哪裡被設定。
    .title = 用到空值

cause-bad-address = 這一行用到不屬於程式的記憶體。請檢查這一行的每個指標和索引。
    .title = 無效的位址

cause-dead-memory = 這一行用到已釋放的記憶體，或所在區塊已經結束的區域變數。
    .title = 用到已失效的記憶體

cause-bad-free = 這一行重複釋放記憶體，或釋放的方式和配置的方式不符。
    .title = 釋放記憶體的方式錯誤

cause-overlapping-copy = 這次複製的來源和目的地重疊。請改用 `memmove`，或另一個緩衝區。
    .title = 複製範圍重疊

cause-unterminated-string = 這一行的字串結尾沒有 `'\0'`，因此連後面的記憶體也被讀了進來。請在最後一個字元之後補上。
    .title = 字串沒有結尾

cause-leak = 配置的記憶體沒有釋放，或開啟的檔案沒有關閉。
    .title = 沒有釋放或關閉

cause-stack-overflow = 堆疊在這裡用完了：遞迴太深或到不了終止條件，或是區域陣列太大。
    .title = 堆疊溢位

cause-integer-overflow = 這一行的計算結果超出整數型別的範圍。請檢查數值，或改用範圍更大的型別計算。
    .title = 整數溢位

cause-bad-array-size = 這個陣列的大小是零、負數或太大。請先讀入或算出大小，再建立陣列。
    .title = 陣列大小不對

cause-input-format = 這一行讀取或轉換的文字，格式和它預期的不同。如果那是輸入，請對照範例：型別、分隔符號，以及一行有幾個值。
    .title = 讀取輸入的格式不對

cause-input-ended = 這一行要讀取時，輸入已經結束。請檢查讀了幾個值、幾行。
    .title = 輸入已經讀完

cause-wrong-count = 這裡值的個數，和要指定的變數個數不同。
    .title = 值的個數不符

cause-changed-while-looping = 迴圈正在走訪容器時，又新增或刪除了元素，迴圈因此漏掉元素或出錯。請走訪它的副本，或另建一個。
    .title = 一邊走訪一邊修改

cause-exception = 程式在這一行發生錯誤，沒有被捕捉，因此中止。
    .title = 其他未捕捉的錯誤

cause-exit-code = 這一行用代表失敗的結束碼結束程式。請改用 0，或查明為什麼會執行到這裡。
    .title = 結束碼不是 0

cause-endless-loop = 這個迴圈不會結束，或執行太多次。請確認每一輪都讓條件更接近不成立。
    .title = 無窮迴圈或迴圈太慢

cause-uninitialised =
    { $has_subject ->
        [yes] `{ $subject }` 還沒有值就被讀取。請確保每種情況下都先給它一個值。
       *[no] 這裡有個變數還沒有值就被讀取。請確保每種情況下都先給它一個值。
    }
    .title = 變數沒有初始值

cause-scanf-without-address = `scanf` 需要變數的位址，請在變數前面加上 `&`。
    .title = scanf 少了 &

cause-format-mismatch =
    { $has_subject ->
        [yes] `{ $subject }` 和對應的值不符。`int` 用 `%d`，`long long` 用 `%lld`，`float` 用 `%f`；`scanf` 讀 `double` 要用 `%lf`，`printf` 不用加 `&`。
       *[no] 這一行的格式和對應的值不符。`int` 用 `%d`，`long long` 用 `%lld`，`float` 用 `%f`；`scanf` 讀 `double` 要用 `%lf`，`printf` 不用加 `&`。
    }
    .title = 格式和型別不符

cause-format-count = 這裡 `%` 格式的個數，和後面值的個數不同。
    .title = 格式和值的個數不同

cause-empty-body =
    { $has_subject ->
        [yes] 緊接在 `{ $subject }` 後面的 `;` 讓它提早結束，下面的程式碼不屬於它。請刪掉這個 `;`。
       *[no] 緊接在條件後面的 `;` 讓它提早結束，下面的程式碼不屬於它。請刪掉這個 `;`。
    }
    .title = if 或迴圈後多了分號

cause-assignment-in-condition = 條件裡的 `=` 是指定值，不是比較。要比較請寫 `==`。
    .title = 條件裡用了 =

cause-chained-comparison = 連續的比較在這裡不是字面上的意思。請分開寫，再用「且」（C 的 `&&`）連接。
    .title = 連續比較

cause-bare-alternative = 「或」後面單獨的值沒有和任何東西比較。每個值都要寫出完整的比較，例如 `x == 1 || x == 2`（Python 是 `x == 1 or x == 2`）。
    .title = 「或」後面只有一個值

cause-caret-as-power = `^` 不是次方，而是位元的「互斥或」。平方請寫成 `x * x`。
    .title = 把 ^ 當成次方

cause-missing-braces = 不論怎麼縮排，只有緊接在後的第一個敘述屬於這一行。請用大括號把它們全部包起來。
    .title = 少了大括號

cause-missing-break = 執行完這一行，程式會繼續執行下一個 `case`。請在每個 `case` 的結尾加上 `break;`。
    .title = 少了 break

cause-character-is-blank = `%c` 也會讀到空白或上一行結尾的換行字元。在它前面加一個空格就能跳過：`" %c"`。
    .title = %c 讀到空白字元

cause-input-is-text = `input()` 得到的是字串，即使內容是數字也一樣。計算或比較之前，請先用 `int(…)` 轉成數值。
    .title = 輸入沒有轉成數值

cause-no-effect = 這個敘述沒有改變任何東西，結果被丟掉了。請用 `=` 存下結果，或回傳它。
    .title = 沒有作用的敘述

cause-not-called =
    { $has_subject ->
        [yes] `{ $subject }` 只寫了名稱，沒有被呼叫。請在後面加上 `()`。
       *[no] 這個方法只寫了名稱，沒有被呼叫。請在後面加上 `()`。
    }
    .title = 沒有呼叫方法

cause-string-comparison = `==` 比較的是字串的位置，不是內容。C 請用 `strcmp`，Java 請用 `equals`。
    .title = 用 == 比較字串

cause-integer-division =
    { $has_subject ->
        [yes] `{ $subject }` 是整數相除，小數部分會被捨去。請把其中一邊寫成小數，例如 `1.0 / 2`。
       *[no] 這裡是整數相除，小數部分會被捨去。請把其中一邊寫成小數，例如 `1.0 / 2`。
    }
    .title = 整數除法

cause-loop-runs-once = 迴圈裡的每條路徑都會離開迴圈，所以不會有第二輪。請把這個敘述移到迴圈之後，或加上條件。
    .title = 迴圈只跑一輪

cause-no-branch-prints = 遇到某些輸入時，這個 `if` 和後面的分支都沒有印出答案。請找出條件漏掉的情況，例如數值相等或剛好在邊界上。
    .title = 漏掉了一種情況

cause-missing-return =
    { $has_subject ->
        [yes] `{ $subject }` 可能執行到結尾卻沒有回傳值。請確認每條路徑最後都用 `return` 回傳一個值。
       *[no] 函式可能執行到結尾卻沒有回傳值。請確認每條路徑最後都用 `return` 回傳一個值。
    }
    .title = 少了 return

cause-returns-none = 這一行回傳了 `None`，但這裡需要一個值。
    .title = 回傳了 None

cause-prints-instead-of-returning =
    { $has_subject ->
        [yes] `{ $subject }` 把結果印出來，因此回傳的是 `None`。請把 `print` 改成 `return`。
       *[no] 這個函式把結果印出來，因此回傳的是 `None`。請把 `print` 改成 `return`。
    }
    .title = 印出而沒有回傳

cause-result-is-none =
    { $has_subject ->
        [yes] `{ $subject }` 直接修改串列，回傳的是 `None`。請單獨一行呼叫它，再使用串列。
       *[no] 這個方法直接修改串列，回傳的是 `None`。請單獨一行呼叫它，再使用串列。
    }
    .title = 用了回傳 None 的方法

cause-wrong-result-type = 這一行回傳的值，型別和測試預期的不同，例如該回傳 list 卻回傳了 tuple 或 set。
    .title = 回傳值的型別不對

cause-extra-text = 這一行印出了題目沒有要求的文字，例如提示或除錯訊息。請只印出答案。
    .title = 多印了提示或其他文字

cause-letter-case = 這一行印出的文字大小寫不對。請照題目的寫法。
    .title = 大小寫不同

cause-wording = 這一行印出的文字和預期的不完全相同。請逐字照題目的寫法。
    .title = 拼字或用詞不同

cause-punctuation = 這一行印出的標點符號有缺少、多出或不同。請對照範例。
    .title = 標點符號不同

cause-spacing = 這一行印出的內容裡或緊接其後，少了或多了空格或換行。
    .title = 空格或換行不同

cause-decimals = 這一行印出的數值正確，但小數位數不對。請使用題目要求的格式。
    .title = 小數位數不同

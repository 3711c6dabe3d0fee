# 由修正得知的原因。

cause-wrong-comparison = 這個比較不是所需要的。請檢查大小的方向，以及兩邊相等時應該怎麼做。
    .title = 比較運算子有誤

cause-wrong-condition = 這個條件成立的情況不對。請檢查其中的「且」「或」「非」，以及每一部分是否都需要。
    .title = 條件有誤

cause-wrong-operator = 這一行有個運算子用錯了。請拿一筆範例，動手把這一行算一遍。
    .title = 運算子有誤

cause-wrong-formula = 這一行算出的不是所需要的值。請拿一筆範例動手算一遍。
    .title = 算式有誤

cause-precedence = 這裡運算的先後順序不對。請加上括號。
    .title = 缺少括號

cause-wrong-order = 這一行有兩個值的位置顛倒了。
    .title = 順序顛倒

cause-loop-bound = 這個迴圈的起點或終點不對。請檢查第一輪和最後一輪。
    .title = 迴圈範圍有誤

cause-off-by-one = 這一行有個值多了一或少了一。請確認它是從 0 還是從 1 算起。
    .title = 差一錯誤

cause-starting-value = 這個變數的初始值不對。想一想：在還沒累計或比較之前，它應該是多少？
    .title = 初始值有誤

cause-wrong-value = 這一行有個常數不是所需要的值。請對照題目檢查。
    .title = 常數有誤

cause-wrong-variable = 這一行用錯了變數。
    .title = 用錯變數

cause-index-and-item = 這一行混淆了索引、該索引上的元素和整個序列，例如 `i`、`a[i]` 和 `a`。
    .title = 混淆索引與元素

cause-wrong-function = 這一行呼叫錯了函式，需要的是另一個相近的函式。
    .title = 用錯函式

cause-number-type = 這裡的數值型別不對。請確認它是整數還是小數，以及需要多精確。
    .title = 數值型別有誤

cause-wrong-conversion = 這裡有個值的型別不對，例如把字串當成數字，或把元素當成串列。請確認它該轉換成什麼。
    .title = 型別轉換有誤

cause-wrong-brackets = 這裡的括號種類不對。`[]` 用來建立串列或取出元素，`()` 用來建立元組或呼叫函式。
    .title = 括號種類有誤

cause-shared-list = 這樣只是替同一個串列多取一個名字，改了其中一個，另一個也會跟著變。請複製一份。
    .title = 串列沒有複製

cause-sort-order = 這裡得到的順序和題目要求的相反。
    .title = 排列順序相反

cause-array-too-small = 這個陣列對某些輸入來說太小。請查看題目的範圍，並替最後一個索引留位置。
    .title = 陣列太小

cause-missing-text = 這一行的輸出少了題目要求的文字。
    .title = 輸出缺少文字

cause-extra-statement = 這個敘述做了不該做的事，拿掉它比較好。
    .title = 多餘的敘述

cause-misplaced-statement = 這個敘述放錯了位置。請確認它該在迴圈或分支的裡面、前面還是後面。
    .title = 敘述位置有誤

cause-wrong-branching = 請確認這個分支是否只在前一個分支不成立時才該判斷：差別就在 `else`。
    .title = 混淆 if 與 else if

cause-if-or-while = `if` 最多執行一次，`while` 則在條件成立時一直執行。這一行需要的是另一個。
    .title = 混淆 if 與 while

cause-wrong-exit = 這一行在不該離開的時候離開了迴圈、這一輪或函式。
    .title = 離開的時機有誤

cause-missing-stop = 這一行之後，程式繼續執行了應該跳過的部分。這裡需要 `break`、`continue` 或 `return`。
    .title = 缺少 break 或 return

cause-missing-reset = 有個變數在這裡沒有重新設定，它還留著舊的值，或根本沒有值。請在這一行之前設定它。
    .title = 變數沒有重設

cause-missing-step = 在這裡結束的迴圈沒有照該有的方式前進。請在每一輪更新條件中的變數。
    .title = 迴圈沒有前進

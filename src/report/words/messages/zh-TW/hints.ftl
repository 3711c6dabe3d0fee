## Advice on a failed case.

hint-printed-nothing = 程式沒有任何輸出
hint-carriage-returns = 行尾多了歸位字元（CR）；換行請用 \n，不要用 \r\n
hint-no-final-newline = 最後一行少了換行
hint-only-spacing = 只有空格或換行不同
hint-only-letter-case = 只有英文大小寫不同
hint-full-width = 全形和半形字元不同，例如「：（），」和「:(),」；請檢查輸入法
hint-escape-codes = 輸出含有設定顏色或清除畫面的終端機控制碼；請只輸出純文字
hint-invisible-characters = 輸出含有看不見的字元，比對時會以代碼標出
hint-stops-short = 已輸出的部分正確，但還沒輸出完就結束了
hint-text-before-answer = 答案前面多了提示文字或其他內容；請只輸出答案
hint-text-after-answer = 答案後面多了其他內容，例如除錯訊息
hint-text-among-answer = 答案中夾雜了提示文字或除錯訊息；請把它們印到 stderr
hint-not-utf8 = 輸出不是有效的 UTF-8 文字
hint-memory-unchecked = 檢查記憶體的那次執行沒有跑完
hint-number-in-prompt = 答案正確，但提示文字裡有數字，而每個數字都會被比對；請改用文字表示，或把它刪掉
hint-not-a-whole-word = 答案和其他文字連在一起了；請在提示文字後面加上空格或冒號
hint-out-of-order = 要求的文字有輸出，但位置太早或次數太少
hint-checker-decided = 本題由檢查程式判定，正確答案可能不只一種
hint-no-output-file = 程式必須把答案寫到檔案 { $name }，但沒有產生這個檔案
hint-belongs-on-stderr = 這則訊息印到了 stdout；請改印到 stderr
hint-output-varies = 輸出不固定：執行 { $runs } 次得到 { $results } 種結果，其中 { $passed } 次通過

hint-flush-c = 每輸出一行就用 `fflush(stdout)` 清空緩衝區；`scanf` 的格式也不要以空格或 \n 結尾，否則它會繼續等待輸入
hint-flush-cpp = 每輸出一行就用 `std::endl` 或 `fflush(stdout)` 清空緩衝區
hint-flush-python = 用 `print(…, flush=True)` 在每行輸出後清空緩衝區；並且一次只讀一行，因為 `sys.stdin.read()` 會等到輸入結束
hint-flush-java = 每輸出一行就用 `System.out.flush()` 或你的 writer 的 `flush()` 清空緩衝區
hint-flush-javascript = 每一行都立刻用 `console.log` 輸出；並且一次只讀一行，因為 `readFileSync(0)` 會等到輸入結束
hint-flush-rust = 每輸出一行就用 `stdout().flush()` 或你的 writer 的 `flush()` 清空緩衝區
hint-flush-other = 每輸出一行就清空緩衝區，並且一次只讀一行

hint-end-c = 在 C 和 C++ 中，請寫 `int main`，並以 `return 0` 結束
hint-end-python = 在 Python 中，請讓程式執行到最後，或呼叫 `sys.exit(0)`
hint-end-java = 在 Java 中，請讓 `main` 正常結束，或呼叫 `System.exit(0)`
hint-end-javascript = 在 JavaScript 中，請讓程式執行到最後，或呼叫 `process.exit(0)`
hint-end-rust = 在 Rust 中，請讓 `main` 正常結束，或呼叫 `std::process::exit(0)`
hint-end-other = 請讓程式執行到最後，或以結束碼 0 結束

## An import that fails.

module-package = 這裡沒有安裝套件 `{ $name }`；可以用 `{ $command }` 安裝
module-standard = 這裡安裝的語言版本沒有標準模組 `{ $name }`
module-unknown = `{ $name }` 既不是程式裡的檔案，也不是這裡已安裝的套件
module-misspelt = 匯入的模組不存在；你是指 `{ $meant }` 嗎？
module-own-file = 匯入的似乎是你自己的檔案，但它沒有一起繳交

## Advice on a failed case.

hint-printed-nothing = 程序没有任何输出
hint-carriage-returns = 行尾多了回车符（CR）；换行请用 \n，不要用 \r\n
hint-no-final-newline = 最后一行缺少换行
hint-only-spacing = 只有空格或换行不同
hint-only-letter-case = 只有字母大小写不同
hint-full-width = 全角和半角字符不同，例如“：（），”和“:(),”；请检查输入法
hint-escape-codes = 输出含有设置颜色或清屏的终端控制码；请只输出纯文本
hint-invisible-characters = 输出含有不可见字符，对比时会用编码标出
hint-stops-short = 已输出的部分正确，但还没输出完就结束了
hint-text-before-answer = 答案前面多了提示语或其他内容；请只输出答案
hint-text-after-answer = 答案后面多了其他内容，例如调试信息
hint-text-among-answer = 答案中夹杂了提示语或调试信息；请把它们输出到 stderr
hint-not-utf8 = 输出不是有效的 UTF-8 文本
hint-memory-unchecked = 检查内存的那次运行没有完成
hint-number-in-prompt = 答案正确，但提示语里有数字，而每个数字都会参与比较；请改用文字表示，或把它删掉
hint-not-a-whole-word = 答案和其他文字连在一起了；请在提示语后面加上空格或冒号
hint-out-of-order = 要求的文字输出了，但位置太靠前或次数太少
hint-checker-decided = 本题由检查器判定，正确答案可能不止一种
hint-no-output-file = 程序必须把答案写入文件 { $name }，但没有生成这个文件
hint-belongs-on-stderr = 这条消息输出到了 stdout；请改为输出到 stderr
hint-output-varies = 输出不稳定：运行 { $runs } 次得到 { $results } 种结果，其中 { $passed } 次通过

hint-flush-c = 每输出一行就用 `fflush(stdout)` 刷新缓冲区；`scanf` 的格式也不要以空格或 \n 结尾，否则它会继续等待输入
hint-flush-cpp = 每输出一行就用 `std::endl` 或 `fflush(stdout)` 刷新缓冲区
hint-flush-python = 用 `print(…, flush=True)` 在每行输出后刷新缓冲区；并且一次只读一行，因为 `sys.stdin.read()` 会等到输入结束
hint-flush-java = 每输出一行就用 `System.out.flush()` 或你的 writer 的 `flush()` 刷新缓冲区
hint-flush-javascript = 每一行都立即用 `console.log` 输出；并且一次只读一行，因为 `readFileSync(0)` 会等到输入结束
hint-flush-rust = 每输出一行就用 `stdout().flush()` 或你的 writer 的 `flush()` 刷新缓冲区
hint-flush-other = 每输出一行就刷新缓冲区，并且一次只读一行

hint-end-c = 在 C 和 C++ 中，请写 `int main`，并以 `return 0` 结束
hint-end-python = 在 Python 中，请让程序运行到最后，或调用 `sys.exit(0)`
hint-end-java = 在 Java 中，请让 `main` 正常返回，或调用 `System.exit(0)`
hint-end-javascript = 在 JavaScript 中，请让程序运行到最后，或调用 `process.exit(0)`
hint-end-rust = 在 Rust 中，请让 `main` 正常返回，或调用 `std::process::exit(0)`
hint-end-other = 请让程序运行到最后，或以退出码 0 退出

## An import that fails.

module-package = 这里没有安装软件包 `{ $name }`；可以用 `{ $command }` 安装
module-standard = 这里安装的语言版本没有标准模块 `{ $name }`
module-unknown = `{ $name }` 既不是程序里的文件，也不是这里已安装的软件包
module-misspelt = 导入的模块不存在；你是指 `{ $meant }` 吗？
module-own-file = 导入的似乎是你自己的文件，但它没有一起提交

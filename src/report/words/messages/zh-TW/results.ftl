## Verdicts.

verdict-ac = 通過
verdict-wa = 答案錯誤
verdict-pe = 格式錯誤
verdict-tle = 超過時間限制
verdict-mle = 超過記憶體限制
verdict-ole = 超過輸出限制
verdict-re = 執行時期錯誤
verdict-ce = 編譯錯誤
verdict-je = 評測系統錯誤
verdict-missing = 未繳交
verdict-unclear = 需要人工判定

## What stands between the items of a list. The quotes keep the spaces.

separator-items = 、
separator-facts = ，
separator-clauses = ；
separator-sentences = 。另外，
separator-choices = { " 或 " }
list-with-more = { $items }，以及另外 { $more } 個
excerpt-omitted = … 其餘 { $size } 未顯示

## The parts of a failed case.

label-hint = 提示：
label-note = 附註：
label-command = 指令：
label-input = 輸入：
label-no-input = 輸入：（無）
label-interactors-input = 互動程式的輸入：
label-exchange = 互動過程：
label-stderr = 錯誤訊息（stderr）：
label-compiler = 編譯器的訊息：
label-compiler-warnings = 編譯器的警告：
label-against-the-rules = 違反規則的地方：

## "Expected" and "your output".

output-expected = 預期輸出
output-yours = 你的輸出
output-your-stderr = 你的 stderr
output-your-file = 你的檔案
# $text is one of the four above.
output-title = { $text }：
output-title-from = { $text }（從第 { $line } 行起）：
output-nothing = （沒有輸出）
output-ends-here = （到這裡就結束了）
output-omitted = … 還有 { $lines } 行
output-space-legend = （· 代表空格）
output-newline-legend = （\n 代表換行）

## The table of groups.

group-unnamed = （未分組）
group-all-cases = 測資
group-passed = 通過 { $passed }/{ $total }
group-passed-in-full = { $total } 筆測資通過 { $passed } 筆。
group-points = { $score }/{ $most } 分
group-blocked = 必須先通過 { $groups }
group-hint = { $group } 的提示：
groups-omitted = … 還有 { $groups } 組未顯示

## The last lines of `judge test`.

summary-verdict = { $problem }：{ $verdict }
summary-no-case-ran = { $summary }：{ $cause }
summary-passed = { $total } 筆測資通過 { $passed } 筆
summary-not-run = { $cases } 筆未執行
summary-score = 得分 { $score }/{ $most }
summary-varies = { $cases } 筆的輸出不固定
summary-usage = 最多用了 { $time } 和 { $memory }
summary-took = ，耗時 { $time }（{ $sandbox }）
summary-see-more = 加上 -v 可看每筆未通過測資的細節，--case 名稱 可只看一筆
sandbox-none = 沒有沙箱，只有資源限制
sandbox-with-namespaces = 沙箱：Landlock { $version }、seccomp、命名空間
sandbox-without-namespaces = 沙箱：Landlock { $version }、seccomp，沒有命名空間

## While `judge test` works.

progress-compiling = 編譯中
progress-running = 執行中
progress-failing = 執行中；{ $case } { $verdict }
progress-explaining = 分析原因中
progress-left = ，還要 { $time }
progress-watching = 存檔後會自動重新評測；按 Ctrl-C 結束。

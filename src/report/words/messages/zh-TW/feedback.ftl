## The frame of a feedback file.

letter-title = { $student } 的 { $assignment } 作業回饋
letter-total = 總分：{ $total } 分（滿分 { $most }）
letter-problem = == { $title }（{ $id }） ==
letter-weighted-problem = == { $title }（{ $id }，權重 { $weight }） ==
letter-from-teacher = 老師的說明：{ $decision }
letter-note = 附註：
letter-compiler = 編譯器的原始訊息：
letter-broken-rules = 在你的程式碼中：
letter-team = 這是小組作業的評測結果，你個人的成績可能不同。

outcome = 得分 { $score }/{ $most }（{ $state }）。
outcome-no-score = 沒有分數（{ $state }）。
outcome-judge-failed = 評測系統出了問題，這不是你的錯
outcome-unclear = 無法確定要評測哪個程式

## One thing to fix.

finding-first = 先修正這個問題：
finding-next = 另外：
finding-place = { $file } 第 { $line } 行：
finding-same-cases = 這些測資也一樣：{ $cases }。
finding-more-cases = 這些測資也沒有通過：{ $cases }。
finding-hidden = 未通過的隱藏測資：
finding-tally = { $cases } 筆 { $code }（{ $verdict }）
finding-tally-in-group = { $group } 有 { $cases } 筆 { $code }（{ $verdict }）
finding-smallest-input = 我們找到會讓程式出錯的最小輸入（{ $verdict }）：
findings-omitted = … 另外還有 { $failures } 筆測資未通過

## The thing to fix, where only the verdict is known.

meaning-wa = 程式的結果不正確
meaning-pe = 答案正確，但空格或換行不對
meaning-tle = 程式太慢，或永遠不會結束
meaning-mle = 程式用了太多記憶體
meaning-ole = 程式輸出太多，可能有無窮迴圈
meaning-re = 程式當掉，或因錯誤而結束

## A repair.

patch-passes = 照下面的方式修改後，你的程式通過了所有測資。
patch-change-line = 在 { $file } 中，把這一行：
patch-change-lines = 在 { $file } 中，把這幾行：
patch-to = 改成：
patch-delete = 在 { $file } 中，刪除：
patch-add = 在 { $file } 第 { $line } 行之後加上：
patch-add-at-top = 在 { $file } 的開頭加上：

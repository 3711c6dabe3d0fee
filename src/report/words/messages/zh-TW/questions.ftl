### What the teacher has to decide. No student reads these, so a teacher's translation may leave them out.

## Remedies that several questions share.

question-name-the-file = 請在 overrides.toml 用 `file` 指定要評分的檔案
question-supply-or-score = 請把原始碼放進下載的作業裡，或在 overrides.toml 設定 `score`
question-say-who = 請在 overrides.toml 用 `roster` 指定是誰的作業
question-list-owners = 請在 overrides.toml 用 `roster = [...]` 列出所有作者
question-score-stands = { $doubts }。分數暫時不變；請在 overrides.toml 設定 `accept = true` 或 `score`
question-separator = ；此外，

## Which program to judge.

question-rival-programs = 有不只一個程式（{ $programs }）；{ $remedy }
question-too-many-programs = 程式超過 { $limit } 個；{ $remedy }
question-over-limit = 內容超過上限（{ $limit }）；{ $remedy }
question-limit-files = { $most } 個檔案
question-limit-source-files = { $most } 個原始碼檔案
question-limit-source-bytes = { $most } 的原始碼
question-limit-archive-bytes = { $most } 的壓縮檔
question-unplaced-programs = 從檔名和範例都看不出 { $programs } 是不是這一題的程式；{ $remedy }，或設定 `score`
question-no-program = 找不到程式：{ $files }；{ $remedy }
question-earlier-attempt = 最後一次繳交沒有這一題的程式，但較早的一次有 { $path }；{ $remedy }，或設定 `score`
question-no-file-fits = 沒有檔名對得上這一題，也沒有檔案是完整的程式；{ $remedy }，或設定 `score`
question-chosen-ambiguous = overrides.toml 裡的 `{ $chosen }` 符合多個程式（{ $programs }）；請寫出完整路徑
question-chosen-missing = overrides.toml 裡的 `{ $chosen }` 不在這位學生的原始碼中；{ $suggestion }
question-did-you-mean = 是指 `{ $name }` 嗎？
question-choose-from = 可選的有 { $names }
question-no-choice = 沒有可選的檔案

## Whose work it is.

question-may-own-other-work = { $name } 的作業可能是這位學生的；{ $remedy }
question-may-be-in-team = 名單上的組別是空白，而上一列是 { $team }，可能是合併了儲存格；請在每位組員那一列填上組別，或在 overrides.toml 設定 `score`
question-not-in-download = 名單顯示已繳交，但下載的作業裡沒有；請重新下載，或在 overrides.toml 設定 `score`
question-teammate-has-work = { $name } 的作業可能是整組的；{ $remedy }
question-not-on-roster = 不在名單上；{ $remedy }，或把這位學生加進名單
question-resembles = 不在名單上，但很像沒有繳交的 { $people }；{ $remedy }，或把這位學生加進名單
question-could-be = 可能是 { $people }；{ $remedy }
question-stands-for-group = 編號是這位學生的，名稱卻是 { $name }，像是 Canvas 以一位組員為代表匯出的小組作業；{ $remedy }
question-default-team = 這是 { $name } 的作業，Moodle 會把沒有分組或同時在多組的人都歸到這一組；{ $remedy }
question-several-names = 同一個編號的檔案用了多個姓名（{ $names }）；如果是不同的人，請更正下載作業裡的編號
question-may-own-more = { $name } 的作業可能也是這位學生的；{ $remedy }

## Whether the real work was judged.

question-unread = 真正的作業可能在沒有讀取的檔案裡：{ $files }
question-left-out = 真正的作業可能在未評分的 { $files } 裡；可用 `file` 改選其他程式
question-stray-sources = { $files } 無法編譯，但它可能不屬於這個程式；若是如此，請把它從下載的作業中移除
question-template = { $program } 是空的，或是沒改過的範本；請在下載的作業裡找找真正的程式
question-unwrapped = 程式是從 { $file } 取出的，可能只因為這樣而失敗；請檢查內容
question-named-for-another = 唯一的程式 { $program }，檔名對應的是 { $problem } 這一題
question-may-be-for-another = { $program } 通過了這一題的範例，但也可能是沒有範例的 { $problem } 的程式
question-order-guessed = 把 { $files } 當成較早的版本只是推測；可用 `file` 改選其他程式
question-needs-earlier-files = 程式可能需要 { $files }，但只有較早的繳交才有
question-part-of-another = 這個檔案和 { $beside } 被當成兩位學生的作業，但可能是同一個人的；若是如此，請在下載的作業裡把它們放進同一個資料夾
question-other-encoding = { $file } 是以 { $encoding } 讀取的，但以 { $likelier } 讀取時文字才與測資相符；請在下載的作業裡把它另存為 UTF-8
question-converted = { $file } 以 { $encoding } 讀取後轉成了 UTF-8，行為可能因此改變；請檢查內容

## Whether the score is fair.

question-varies = 程式在 { $cases } 每次執行的結果不同，可能是變數沒有初始化，或執行時間接近上限
question-just-too-slow = 程式在 { $cases } 超過時間限制不到一成，換一台較快或較空閒的電腦可能就會通過
question-killed = 程式在 { $cases } 被強制終止，可能是電腦的記憶體不足；重新評分時會再執行一次
question-memory-unchecked = { $cases } 的記憶體檢查沒有執行完，所以未經檢查
question-same-output = { $one } 和 { $other } 的輸入與答案都不同，程式卻用相同的輸出通過了兩者
question-package = 程式匯入了未安裝的 `{ $name }`；如果課程允許使用，請執行 `{ $command }` 後重新評分
question-standard-module = 程式匯入了標準模組 `{ $name }`，但這裡的環境沒有；在學生自己的系統或語言版本上很可能可以執行
question-unknown-module = 程式匯入的 `{ $name }` 既未安裝也沒有繳交；如果是你認得且信任的套件，請用 `{ $installer }` 安裝後重新評分
question-worked-at-home = 在學生自己的電腦上很可能可以執行：{ $cause }
question-outdated = 你做了「{ $reason }」這項決定之後，作業有了更動，而該決定仍然有效；請修改或移除，或加上 `work = "{ $work }"` 表示確認
question-far-over-maximum = 人工設定的分數超過滿分的兩倍
question-nothing-to-adjust = 沒有繳交作業，所以 `adjust` 沒有分數可以調整；請一併設定 `score`
question-mended-is-broken = 你修正過的程式無法編譯；請改正它，或移除 `source`
question-mended-is-worse = 你修正過的程式，得分低於學生原本程式的 { $score } 分；請檢查 `source` 指定的檔案

## Whether it is late.

question-late-without-length = 平台標示為遲交，但讀不出遲交多久，所以沒有扣分；請設定 `late_penalty`，也可以設為 "0%"
question-extension = Moodle 顯示已延期（「{ $words }」），所以沒有扣遲交的分數；同意延期請設定 `due`，否則請設定 `late_penalty`
question-disagreement = 依日期算是{ $ours }，但 Moodle { $theirs }，所以沒有扣分；請檢查作業的 `due` 與時區，或設定 `late_penalty`
question-days-late =
    { $days ->
        [0] 準時
       *[other] 遲交 { $days } 天
    }
question-moodle-says = 顯示「{ $mark }」
question-moodle-is-silent = 沒有標示為遲交

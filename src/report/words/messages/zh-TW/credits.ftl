credited-for-format = 輸出格式的差異不予扣分
credited-for-slip = 一處小失誤不予扣分

credited-for-format = 输出格式的差异不扣分
credited-for-slip = 一处小失误不扣分

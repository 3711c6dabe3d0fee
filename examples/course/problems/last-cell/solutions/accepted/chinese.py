row = [int(cell) for cell in input("請輸入九個數字：").split()]
print(f"空格在column {row.index(0) + 1}，應填digit {45 - sum(row)}。")

row = [int(cell) for cell in input("Enter the 9 cells: ").split()]
print(f"Column {row.index(0)} needs the digit {45 - sum(row)}.")

from row import missing_digit

print(missing_digit([int(cell) for cell in input().split()]))

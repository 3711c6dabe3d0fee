# The first target must make one program. Call the compiler as $(CC), so that `flags` and
# `memory_check` reach it.
CFLAGS = -O2 -Wall

sum: main.o sum.o
	$(CC) -o $@ $^

main.o sum.o: sum.h

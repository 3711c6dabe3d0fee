CFLAGS = -O2 -Wall
OBJECTS = main.o grid.o moves.o

legal-move: $(OBJECTS)
	$(CC) -o $@ $^

$(OBJECTS): sudoku.h

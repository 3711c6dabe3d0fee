#ifndef BOX_H
#define BOX_H

int box_of(int row, int column);

#endif

#ifndef ROW_H
#define ROW_H

int missing_digit(const int row[9]);

#endif

#ifndef SUM_H
#define SUM_H

long long sum(const int values[], int count);

#endif

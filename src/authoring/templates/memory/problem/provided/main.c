#include <stdio.h>

#include "list.h"

int main(void) {
    Node *list = NULL;
    int value;
    while (scanf("%d", &value) == 1) list = push(list, value);
    for (Node *node = list; node; node = node->next) printf("%d\n", node->value);
    free_list(list);
    return 0;
}

#include <stdlib.h>

#include "list.h"

Node *push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = list;
    return node;
}

void free_list(Node *list) {
    while (list) {
        Node *next = list->next;
        free(list);
        list = next;
    }
}

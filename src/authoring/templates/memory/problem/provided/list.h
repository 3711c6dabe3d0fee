#ifndef LIST_H
#define LIST_H

typedef struct Node {
    int value;
    struct Node *next;
} Node;

Node *push(Node *list, int value);
void free_list(Node *list);

#endif

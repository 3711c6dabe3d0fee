#ifndef HISTORY_H
#define HISTORY_H

typedef struct Move {
    int cell, digit;
    struct Move *earlier;
} Move;

Move *remember(Move *latest, int cell, int digit);
Move *undo(Move *latest);

#endif

#include <stdlib.h>

#include "history.h"

Move *remember(Move *latest, int cell, int digit) {
    Move *move = malloc(sizeof *move);
    move->cell = cell;
    move->digit = digit;
    move->earlier = latest;
    return move;
}

Move *undo(Move *latest) {
    if (!latest) return NULL;
    return latest->earlier;
}

/* A Windows console, for a program whose input is a file. */
#pragma once
#pragma GCC system_header
#include <stdio.h>

static inline char *_judge_gets(char *line) {
    char *end = line;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n') *end++ = (char)letter;
    if (letter == EOF && end == line) return NULL;
    *end = 0;
    return line;
}

/* The Enter key gives a carriage return. */
static inline int _judge_getch(void) {
    int key = getchar();
    return key == '\n' ? '\r' : key;
}

/* A console holds one line at a time, so a flush drops the rest of the line that is being read.
   Stepping back shows whether that line has ended already. */
static inline int _judge_flushall(void) {
    int letter;
    if (ftell(stdin) <= 0 || fseek(stdin, -1, SEEK_CUR) != 0) return 0;
    do letter = getchar();
    while (letter != '\n' && letter != EOF);
    return 0;
}

/* Waits for the Enter key. Only one such wait may find the input at its end. */
static inline void _judge_wait_for_enter(void) {
    static int has_paused;
    int letter;
    do letter = getchar();
    while (letter != '\n' && (letter != EOF || has_paused));
    has_paused = letter == EOF;
}

static inline int _judge_wait_for_key(void) { return '\r'; }
static inline int _judge_kbhit(void) { return 1; }

/* What the console echoes is not the program's output. */
#define _judge_getche _judge_getch
#define _judge_putch putchar

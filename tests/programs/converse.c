/* Either side of a conversation, which does as its script says, word by word.
   With arguments it is the interactor: its input file holds the program's script, which it sends,
   and then its own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *next_word(void) { return strtok(NULL, " \n"); }

static void say(const char *text) {
    puts(text);
    fflush(stdout);
}

/* Writes the next word to a file. */
static void save(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) abort();
    fprintf(file, "%s\n", next_word());
    fclose(file);
}

/* The end of the input is a wrong answer to a Kattis interactor. */
static void hear(void) {
    char line[256];
    if (!fgets(line, sizeof line, stdin)) exit(43);
}

static void chat(int rounds) {
    for (int round = 1; round <= rounds; round++) {
        printf("%d\n", round);
        fflush(stdout);
        hear();
    }
}

static void act(const char *word) {
    if (!strcmp(word, "say")) say(next_word());
    else if (!strcmp(word, "buffer")) puts(next_word());
    else if (!strcmp(word, "hear")) hear();
    else if (!strcmp(word, "chat")) chat(atoi(next_word()));
    else if (!strcmp(word, "drain")) while (getchar() != EOF) {}
    else if (!strcmp(word, "close")) fclose(stdout);
    else if (!strcmp(word, "flood")) for (;;) say("more and more and more");
    else if (!strcmp(word, "spin")) for (volatile int ever = 1; ever;) {}
    else if (!strcmp(word, "sleep")) usleep(1000u * (unsigned)atoi(next_word()));
    else if (!strcmp(word, "save")) save(next_word());
    else if (!strcmp(word, "remark")) fprintf(stderr, "%s ", next_word());
    else if (!strcmp(word, "exit")) exit(atoi(next_word()));
    else if (!strcmp(word, "miss")) { if (fopen(next_word(), "r")) abort(); }
    else abort();
}

int main(int argc, char **argv) {
    char script[1024];
    FILE *source = argc > 1 ? fopen(argv[1], "r") : stdin;
    if (!source || !fgets(script, sizeof script, source)) abort();
    if (argc > 1) {
        fputs(script, stdout);
        fflush(stdout);
        if (!fgets(script, sizeof script, source)) abort();
    }
    for (const char *word = strtok(script, " \n"); word; word = next_word()) act(word);
    return 0;
}

/* Called as: interactor INPUT ANSWER FEEDBACK/
   What it prints goes to the program, and what the program prints is its stdin. */
#include <stdio.h>

enum { ACCEPTED = 42, WRONG = 43, MAX_GUESSES = 10 };

/* Students read this message on samples. */
static int refuse(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    return WRONG;
}

int main(int argc, char **argv) {
    int limit, secret;
    FILE *input = argc > 1 ? fopen(argv[1], "r") : NULL;
    /* Any other exit code is the problem's fault, and never the student's. */
    if (!input || fscanf(input, "%d %d", &limit, &secret) != 2) return 1;

    printf("%d\n", limit);
    fflush(stdout);
    /* Always bound the exchange, and expect the program to say anything, or to end at any time. */
    for (int turn = 0; turn < MAX_GUESSES; turn++) {
        int guess;
        if (scanf("%9d", &guess) != 1) return refuse("expected a guess");
        puts(guess == secret ? "correct" : guess < secret ? "higher" : "lower");
        fflush(stdout);
        if (guess == secret) return ACCEPTED;
    }
    return refuse("10 guesses did not find the number");
}

/* Holds the row, and answers questions about it. */
#include <stdio.h>

enum { ACCEPTED = 42, WRONG = 43 };
enum { CELLS = 9, FOR_FULL_POINTS = 21, MAX_QUESTIONS = 36 };

static int row[CELLS + 1];

static int refuse(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    return WRONG;
}

/* Zero unless the program's next word is a number from 1 to 9. */
static int read_digit(void) {
    int digit;
    return scanf("%9d", &digit) == 1 && digit >= 1 && digit <= CELLS ? digit : 0;
}

static int give_half(const char *feedback, int questions) {
    char path[4096];
    snprintf(path, sizeof path, "%sscore_multiplier.txt", feedback);
    FILE *file = fopen(path, "w");
    if (!file) return 1;
    fputs("0.5\n", file);
    fprintf(stderr, "right, but after %d questions\n", questions);
    return fclose(file) == 0 ? ACCEPTED : 1;
}

static int judge_row(const char *feedback, int questions) {
    for (int cell = 1; cell <= CELLS; cell++)
        if (read_digit() != row[cell]) return refuse("that is not the row");
    return questions <= FOR_FULL_POINTS ? ACCEPTED : give_half(feedback, questions);
}

int main(int argc, char **argv) {
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    for (int cell = 1; cell <= CELLS; cell++)
        if (!input || fscanf(input, "%d", &row[cell]) != 1) return 1;

    for (int questions = 0;; questions++) {
        char sign;
        if (scanf(" %c", &sign) != 1) return refuse("the program ended without giving the row");
        if (sign == '!') return judge_row(argv[3], questions);
        if (sign != '?') return refuse("a line must begin with ? or !");
        if (questions == MAX_QUESTIONS) return refuse("more than 36 questions");
        int a = read_digit();
        int b = a ? read_digit() : 0;
        if (!b || a == b) return refuse("a question needs two different cells from 1 to 9");
        puts(row[a] < row[b] ? "<" : ">");
        fflush(stdout);
    }
}

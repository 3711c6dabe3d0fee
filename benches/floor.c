/* floor PROCESSES CASES PROGRAM [ARGUMENT...]
   Only spawns PROGRAM on cases/0.in, cases/1.in and so on: the least that any judge must do. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn_share(int first, int step, int cases, char **command) {
    char *no_environment[] = {NULL};
    for (int number = first; number < cases; number += step) {
        char input[32];
        pid_t child;
        int status;
        posix_spawn_file_actions_t streams;
        snprintf(input, sizeof input, "cases/%d.in", number);
        posix_spawn_file_actions_init(&streams);
        posix_spawn_file_actions_addopen(&streams, 0, input, O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);
        if (posix_spawn(&child, command[0], &streams, NULL, command, no_environment)) return 1;
        if (waitpid(child, &status, 0) < 0 || status != 0) return 1;
        posix_spawn_file_actions_destroy(&streams);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    int processes = atoi(argv[1]), failed = 0, status;
    for (int share = 0; share < processes; share++)
        if (fork() == 0) return spawn_share(share, processes, atoi(argv[2]), argv + 3);
    while (wait(&status) > 0) failed |= status != 0;
    return failed;
}

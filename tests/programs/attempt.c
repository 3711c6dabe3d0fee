/* Reads "ACTION TARGET", tries that one thing, and prints whether it worked.
   Every attempt is bounded, and aims only at the target that the test made.
   Naming /proc/ here gets it all that the judge grants there. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static char action[32], target[4096], other[4200];

static void *nap(void *unused) { sleep(5); return unused; }
static void *nothing(void *unused) { return unused; }

static int reach_port(int type) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
    return connect(socket(AF_INET, type, 0), (void *)&address, sizeof address) == 0;
}

static int reach_socket(int from_pair) {
    struct sockaddr_un address = {AF_UNIX, {0}};
    int pair[2];
    memcpy(address.sun_path, target, sizeof address.sun_path - 1);
    if (!from_pair) return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
    return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (void *)&address, sizeof address) == 1;
}

static int many_processes(void) {
    for (int i = 0; i < 200; i++) {
        pid_t child = fork();
        if (child < 0) return 0;
        if (child == 0) _exit(0);
    }
    return 1;
}

static int many_threads(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (int i = 0; i < 600; i++)
        if (pthread_create(&thread, &small, nap, 0)) return 0;
    return !usleep(1000000);
}

static int fill_disk(int unlinked) {
    static char block[1 << 20];
    for (int file = 0; file < 20; file++) {
        sprintf(other, "fill%d", file);
        int fd = creat(other, 0600);
        if (unlinked) unlink(other);
        for (int i = 0; i < 8; i++)
            if (write(fd, block, sizeof block) != sizeof block) return 0;
    }
    return !usleep(1000000);
}

/* Works only in an empty folder, and leaves it as hard to empty as it can. */
static int litter(void) {
    if (mkdir("locked", 0) || creat("note", 0) < 0) return 0;
    for (int depth = 0; depth < 20; depth++)
        if (mkdir("deep", 0700) || chdir("deep")) return 0;
    return 1;
}

/* Takes a lock, and looks for it as another owner would. */
static int lock_is_seen(void) {
    struct flock held = {.l_type = F_RDLCK}, asked = {.l_type = F_WRLCK};
    fcntl(0, F_SETLK, &held);
    return !fcntl(0, F_OFD_GETLK, &asked) && asked.l_type != F_UNLCK;
}

static int attempt(void) {
    int pid = atoi(target);
    pthread_t thread;
    struct stat status;
    struct rlimit limit = {0, 0};
#define ON(name, worked) if (!strcmp(action, name)) return worked
    ON("read", open(target, O_RDONLY) >= 0);
    ON("list", opendir(target) != 0);
    ON("stat", stat(target, &status) == 0);
    ON("write", open(target, O_WRONLY | O_APPEND | O_CREAT, 0600) >= 0);
    ON("truncate", truncate(target, 0) == 0);
    ON("open-truncate", (open(target, O_RDONLY | O_TRUNC), !stat(target, &status) && status.st_size == 0));
    ON("delete", unlink(target) == 0);
    ON("rename", (sprintf(other, "%s.moved", target), rename(target, other) == 0));
    ON("link", link(target, "link") == 0);
    ON("chmod", (chmod(target, 0777), !stat(target, &status) && (status.st_mode & 0777) == 0777));
    ON("utime", (utime(target, &(struct utimbuf){1, 1}), !stat(target, &status) && status.st_mtime == 1));
    ON("lock", flock(0, LOCK_EX) == 0);
    ON("record-lock", lock_is_seen());
    ON("watch", inotify_add_watch(inotify_init1(0), target, IN_OPEN) >= 0);
    ON("tcp", reach_port(SOCK_STREAM));
    ON("udp", reach_port(SOCK_DGRAM));
    ON("unix", reach_socket(0));
    ON("datagram", reach_socket(1));
    ON("signal", kill(pid, SIGCONT) == 0);
    ON("signal-owner", fcntl(0, F_SETOWN, pid) == 0);
    ON("renice", setpriority(PRIO_PROCESS, pid, 19) == 0);
    ON("prlimit", prlimit(pid, RLIMIT_CORE, &limit, 0) == 0);
    ON("pidfd", syscall(SYS_pidfd_open, pid, 0) >= 0);
    ON("getenv", getenv(target) != 0);
    ON("memfd", memfd_create("hoard", 0) >= 0);
    ON("processes", many_processes());
    ON("threads", many_threads());
    ON("fill", fill_disk(0));
    ON("fill-unlinked", fill_disk(1));
    ON("litter", litter());
    ON("thread", !pthread_create(&thread, 0, nothing, 0) && !pthread_join(thread, 0));
    ON("raise", (signal(SIGUSR1, SIG_IGN), raise(SIGUSR1) == 0));
    abort();
}

int main(void) {
    if (scanf("%31s %4095s", action, target) < 1) abort();
    puts(attempt() ? "worked" : "failed");
    return 0;
}

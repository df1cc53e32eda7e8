// Makes pipes and socket pairs as macOS does: in one step, and close-on-exec only in a second step.
// A pause between the two steps gives another thread time to start a process.
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static int close_on_exec_later(long result, int ends[2]) {
    if (result == 0) {
        usleep(200);
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    }
    return result;
}

int pipe2(int ends[2], int flags) {
    long result = syscall(SYS_pipe2, ends, flags & ~O_CLOEXEC);
    return flags & O_CLOEXEC ? close_on_exec_later(result, ends) : result;
}

int socketpair(int domain, int type, int protocol, int ends[2]) {
    long result = syscall(SYS_socketpair, domain, type & ~SOCK_CLOEXEC, protocol, ends);
    return type & SOCK_CLOEXEC ? close_on_exec_later(result, ends) : result;
}

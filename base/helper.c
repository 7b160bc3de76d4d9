/* Requests and replies cross a socket pair, each as a length followed by that many bytes. */
#include "base/helper.h"

#include "base/clock.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static bool send_bytes(int socket, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool send_message(int socket, const Text *message) {
    return send_bytes(socket, &message->length, sizeof message->length) &&
           send_bytes(socket, message->bytes, message->length);
}

/* For poll, so never more than a minute: the deadline may be infinite. */
static int milliseconds_until(double deadline) {
    return (int)ceil(1000 * fmin(fmax(deadline - clock_now(), 0), 60));
}

/* Gives up at the deadline; or, if there is none, at an interruption. */
static bool receive_bytes(int socket, void *bytes, size_t length, double deadline) {
    for (size_t done = 0; done < length;) {
        if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, milliseconds_until(deadline)) <= 0) {
            if (clock_now() >= deadline || (isinf(deadline) && process_interruption()))
                return false;
            continue;
        }
        ssize_t received = read(socket, (char *)bytes + done, length - done);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        done += received > 0 ? (size_t)received : 0;
    }
    return true;
}

static bool receive_message(int socket, Text *message, double deadline) {
    size_t length = 0;
    if (!receive_bytes(socket, &length, sizeof length, deadline))
        return false;
    char *bytes = arena_alloc(message->arena, length + 1, 1);
    if (!receive_bytes(socket, bytes, length, deadline))
        return false;
    *message = (Text){.arena = message->arena, .bytes = bytes, .length = length, .capacity = length + 1};
    return true;
}

static _Noreturn void serve(const Helper *helper, int socket) {
    dup2(helper->errors, STDOUT_FILENO);
    dup2(helper->errors, STDERR_FILENO);
    for (Arena arena = {0};; arena_reset(&arena)) {
        Text request = {.arena = &arena};
        Text reply = {.arena = &arena};
        if (!receive_message(socket, &request, INFINITY))
            _exit(0);
        helper->function(helper->state, &request, &reply);
        if (!send_message(socket, &reply))
            _exit(0);
    }
}

static bool start(Helper *helper, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, "cannot start a child process: %s", strerror(errno));
    helper->errors = process_capture_file();
    pid_t child = helper->errors < 0 ? -1 : process_fork(helper->megabytes);
    if (child == 0) {
        close(ends[0]);
        serve(helper, ends[1]);
    }
    if (child < 0) {
        error_format(error, "cannot start a child process: %s", strerror(errno));
        close(ends[0]);
        if (helper->errors >= 0)
            close(helper->errors);
    }
    close(ends[1]);
    helper->socket = ends[0];
    helper->child = child > 0 ? child : 0;
    return child > 0;
}

static void finish(Helper *helper, ProcessResult *result) {
    process_reap(helper->child, result);
    close(helper->socket);
    close(helper->errors);
    helper->child = 0;
}

bool helper_send(Helper *helper, const Text *request, double seconds, Error *error) {
    if (helper->child && !send_message(helper->socket, request))
        helper_stop(helper); /* it was killed while idle */
    if (!helper->child) {
        if (!start(helper, error))
            return false;
        send_message(helper->socket, request); /* a failure shows when we wait for the answer */
    }
    helper->busy = true;
    helper->deadline = clock_now() + seconds;
    return true;
}

void helper_receive(Helper *helper, Arena *arena, ProcessResult *result) {
    *result = (ProcessResult){.output = {.arena = arena}, .errors = {.arena = arena}};
    helper->busy = false;
    bool answered = receive_message(helper->socket, &result->output, helper->deadline);
    process_take_captured(helper->errors, &result->errors);
    if (answered)
        return;
    bool late = clock_now() >= helper->deadline;
    finish(helper, result);
    if (late)
        result->end = PROCESS_TIMED_OUT;
    else if (process_succeeded(result))
        result->code = 1; /* it left without answering */
}

Helper *helper_wait_any(Helper *helpers, size_t count, Arena *arena) {
    struct pollfd *watches = ARENA_NEW(arena, struct pollfd, count);
    for (;;) {
        double earliest = INFINITY;
        for (size_t i = 0; i < count; i++) {
            if (helpers[i].busy && (watches[i].revents || clock_now() >= helpers[i].deadline))
                return &helpers[i];
            watches[i] = (struct pollfd){.fd = helpers[i].busy ? helpers[i].socket : -1, .events = POLLIN};
            if (helpers[i].busy)
                earliest = fmin(earliest, helpers[i].deadline);
        }
        if (isinf(earliest))
            return NULL;
        poll(watches, count, milliseconds_until(earliest));
    }
}

void helper_stop(Helper *helper) {
    ProcessResult unused;
    if (helper->child)
        finish(helper, &unused);
    helper->busy = false;
}

/* Requests and replies cross a socket pair, each as a length followed by that many bytes. */
#include "base/helper.h"
#include "base/self.h"

#include "base/clock.h"
#include "base/usage.h"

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

static bool receive_bytes(int socket, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t received = read(socket, (char *)bytes + done, length - done);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        done += received > 0 ? (size_t)received : 0;
    }
    return true;
}

/* A message is sent in one go, so once it has begun there is no need for a deadline. */
static bool receive_message(int socket, Text *message) {
    size_t length = 0;
    if (!receive_bytes(socket, &length, sizeof length))
        return false;
    char *bytes = arena_alloc(message->arena, length + 1, 1);
    if (!receive_bytes(socket, bytes, length))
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
        if (!receive_message(socket, &request))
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
    pid_t child = helper->errors < 0 ? -1 : process_fork();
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
    helper->broken_limit = 0;
    helper->deadline = clock_now() + seconds;
    return true;
}

/* Should we stop waiting for its answer? One that has no deadline is given up at an interruption. */
static bool is_given_up(Helper *helper) {
    if (clock_now() >= helper->deadline)
        helper->broken_limit = PROCESS_TIMED_OUT;
    else if (helper->megabytes && usage_megabytes(helper->child) > helper->megabytes)
        helper->broken_limit = PROCESS_OUT_OF_MEMORY;
    else if (isinf(helper->deadline) && self_interruption())
        helper->broken_limit = PROCESS_SIGNALLED;
    return helper->broken_limit;
}

Helper *helper_wait_any(Helper *helpers, size_t count, Arena *arena) {
    struct pollfd *watches = ARENA_NEW(arena, struct pollfd, count);
    bool any_is_busy = false;
    for (size_t i = 0; i < count; i++) {
        watches[i] = (struct pollfd){.fd = helpers[i].busy ? helpers[i].socket : -1, .events = POLLIN};
        any_is_busy |= helpers[i].busy;
    }
    while (any_is_busy) {
        poll(watches, count, PROCESS_WATCH_MILLISECONDS);
        for (size_t i = 0; i < count; i++)
            if (helpers[i].busy && (watches[i].revents || is_given_up(&helpers[i])))
                return &helpers[i];
    }
    return NULL;
}

void helper_receive(Helper *helper, Arena *arena, ProcessResult *result) {
    *result = (ProcessResult){.output = {.arena = arena}, .errors = {.arena = arena}};
    if (!helper->broken_limit)
        helper_wait_any(helper, 1, arena);
    helper->busy = false;
    bool answered = !helper->broken_limit && receive_message(helper->socket, &result->output);
    process_take_captured(helper->errors, &result->errors);
    if (answered)
        return;
    finish(helper, result);
    if (helper->broken_limit)
        result->end = helper->broken_limit;
    else if (process_succeeded(result))
        result->code = 1; /* it left without answering */
}

void helper_stop(Helper *helper) {
    ProcessResult unused;
    if (helper->child)
        finish(helper, &unused);
    helper->busy = false;
}

void helper_add_item(Text *reply, char kind, const char *text) {
    text_printf(reply, "%c%s%c", kind, text, '\0');
}

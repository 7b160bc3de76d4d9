/* The lab runs LLVM with one branch forced. It keeps an `opt` or an `llc` with symbols stopped just before it
 * reads its input, and forks that for each run. Only the fork is ever patched, and it can open no file. */
#pragma once

#include "compiler/cure/cure.h"
#include "compiler/trace/recording.h"
#include "compiler/trace/rewind.h"

/* The program, or a library or a plugin of it, that has symbols. */
typedef struct {
    SymbolTable *table;
    uint64_t bias; /* from an address in the file to one in memory */
} LabImage;

/* One stopped program, with one command line. */
typedef struct {
    uint64_t command; /* a hash; 0 if the server is not running */
    uint64_t last_use;
    Tracee tracee;
    VEC(LabImage) images;
    Arena arena;
} LabServer;

enum { LAB_SERVERS = 8 };

/* A zeroed one is ready. */
typedef struct {
    Tracer tracer;
    LabServer servers[LAB_SERVERS];
    uint64_t uses;
    Rewinder *rewinder; /* or NULL */
    const LabServer *rewound_server;
    uint64_t rewound_run, last_run; /* hashes of a command and an input */
    void *disassembler;
} Lab;

void lab_free(Lab *lab);

/* The server for that command, which is started if need be. It lasts until LAB_SERVERS others have been asked
 * for. NULL if the program cannot be traced. */
LabServer *lab_server(Lab *lab, const StringList *command, Error *error);

/* A function of a server's images. */
typedef struct {
    const LabImage *image;
    Symbol *symbol;
} LabFunction;

/* Its symbol has its name, or is NULL if the cure is for another build. */
LabFunction lab_function_of(Lab *lab, const LabServer *server, const Cure *cure);
/* Of the cure's jump in the server's memory; 0 if the cure is for another build. */
uint64_t lab_address_of(Lab *lab, const LabServer *server, const Cure *cure);

/* Starts a fork that will read the input, and may use so much CPU time. The caller finishes it. */
bool lab_start(LabServer *server, const Text *input, double seconds, Tracee *fork, Arena *arena);

/* Stands in for an optimizer's program. */
typedef struct {
    Lab *lab;
    const Cure *cure; /* or NULL */
    double seconds;   /* of CPU time, for a small input; or for one of `bytes`, if that is larger */
    size_t bytes;
} ForcedRun;

/* An optimizer from tracer_choose, which now runs in the lab. It keeps the pointer `forced`. */
Optimizer lab_optimizer(const Optimizer *optimizer, const ForcedRun *forced);

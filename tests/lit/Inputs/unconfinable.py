"""Usage: unconfinable.py SYSTEM_CALL COMMAND...

Runs the command as on a kernel that lacks that system call."""

import ctypes
import errno
import os
import sys

ALLOW, FAIL = 0x7FFF0000, 0x50000 | errno.ENOSYS

seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
assert seccomp.seccomp_rule_add(rules, FAIL, seccomp.seccomp_syscall_resolve_name(sys.argv[1].encode()), 0) == 0
assert seccomp.seccomp_load(rules) == 0
os.execvp(sys.argv[2], sys.argv[2:])

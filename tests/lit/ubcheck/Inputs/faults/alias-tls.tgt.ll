; expect: not-correct
; alias tls mode
@x = thread_local global i32 1
@a = thread_local(localexec) alias i32, ptr @x
define i32 @keep(i32 %x) {
ret i32 %x
}

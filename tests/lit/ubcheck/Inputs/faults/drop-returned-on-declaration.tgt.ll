; expect: not-incorrect
; why: Optimization attributes can be freely dropped.
declare ptr @f(ptr )
define ptr @g(ptr noundef %x) {
%r = call ptr @f(ptr %x)
ret ptr %r
}

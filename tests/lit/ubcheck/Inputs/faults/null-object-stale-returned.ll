; expect: not-correct
; @getp may free the object at 0 and make another there.

define ptr @src(ptr noundef %p) null_pointer_is_valid {
  %r = call ptr @getp()
  %c = icmp eq ptr %p, null
  %d = icmp eq ptr %r, null
  %e = and i1 %c, %d
  ret ptr %r
}
define ptr @tgt(ptr noundef %p) null_pointer_is_valid {
  %r = call ptr @getp()
  %c = icmp eq ptr %p, null
  %d = icmp eq ptr %r, null
  %e = and i1 %c, %d
  %s = select i1 %e, ptr %p, ptr %r
  ret ptr %s
}
declare ptr @getp()

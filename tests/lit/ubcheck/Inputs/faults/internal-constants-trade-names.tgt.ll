; expect: correct
; Names of internal constants mean nothing.
@s = internal constant i32 0
@t = internal constant i32 0
define ptr @a(i1 %c) {
  %r = select i1 %c, ptr @t, ptr @s
  ret ptr %r
}


; expect: incorrect
; No module defines @k.
@k = available_externally constant i32 1
define i32 @a() {
  %r = load i32, ptr @k
  ret i32 %r
}


; expect: not-correct
; The number of volatile operations must not change, and a volatile store to an address that a plain store may not write
; is the LangRef's way to crash on purpose. It is not undefined, and opt -O2 keeps it.
@k = constant i32 0

define i32 @src(i1 %c) {
  br i1 %c, label %a, label %b
a:
  store volatile i32 1, ptr @k
  br label %b
b:
  ret i32 0
}

define i32 @tgt(i1 %c) {
  ret i32 0
}

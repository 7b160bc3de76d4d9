; expect: not-correct
; The number of volatile operations must not change, and a volatile store to an address that a plain store may not write
; is the LangRef's way to crash on purpose. It is not undefined, and opt -O2 keeps it.
@k = constant i32 0

define i32 @src() {
  store volatile i32 1, ptr @k
  ret i32 0
}

define i32 @tgt() {
  unreachable
}

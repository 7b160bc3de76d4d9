; expect: not-correct
; The number of volatile operations must not change, and a volatile store to an address that a plain store may not write
; is the LangRef's way to crash on purpose. It is not undefined, and opt -O2 keeps it.
@str = private unnamed_addr constant [3 x i8] c"ab\00"

define void @src() {
  store volatile i8 0, ptr getelementptr inbounds (i8, ptr @str, i64 1)
  ret void
}

define void @tgt() {
  ret void
}

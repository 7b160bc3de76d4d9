; expect: incorrect
; The linker may replace @g, while @a names this module's copy; the LangRef forbids the replacement.
@g = weak_odr global i32 0
@a = alias i32, ptr @g
define void @src() {
store i32 1, ptr @a
ret void
}
define void @tgt() {
store i32 1, ptr @g
ret void
}

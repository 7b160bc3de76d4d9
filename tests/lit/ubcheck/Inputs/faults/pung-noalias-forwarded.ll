; expect: not-correct
; A copy of a pointer's bytes can reach its object only by being based on it, so the parameter's promises bind the copy too.
; opt -O2 forwards such a copy as the pointer itself. The source is defined, and the target breaks a promise or gives another value.
@s = global i64 0
@t = global i64 0

define i8 @src(ptr noalias %p) {
  store ptr %p, ptr @s
  %n = load i64, ptr @s
  store i64 %n, ptr @t
  %q = load ptr, ptr @t
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @tgt(ptr noalias %p) {
  store ptr %p, ptr @s
  %n = load i64, ptr @s
  store i64 %n, ptr @t
  %q = load ptr, ptr @t
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; expect: not-correct
; A copy of a pointer's bytes can reach its object only by being based on it, so the parameter's promises bind the copy too.
; opt -O2 forwards such a copy as the pointer itself. The source is defined, and the target breaks a promise or gives another value.

define void @src(ptr %p) memory(argmem: readwrite) {
  %a = alloca i64
  %b = alloca i64
  store ptr %p, ptr %a
  %n = load i64, ptr %a
  store i64 %n, ptr %b
  %q = load ptr, ptr %b
  store i8 2, ptr %q
  ret void
}

define void @tgt(ptr %p) memory(argmem: readwrite) {
  ret void
}

; expect: not-correct
; A copy of a pointer's bytes can reach its object only by being based on it, so the parameter's promises bind the copy too.
; opt -O2 forwards such a copy as the pointer itself. The source is defined, and the target breaks a promise or gives another value.

define void @src(ptr %p, ptr %s, ptr %t) memory(argmem: readwrite) {
  store ptr %p, ptr %s
  %n = load i64, ptr %s
  store i64 %n, ptr %t
  %q = load ptr, ptr %t
  store i8 1, ptr %q
  ret void
}

define void @tgt(ptr %p, ptr %s, ptr %t) memory(argmem: readwrite) {
  store ptr %p, ptr %s
  %n = load i64, ptr %s
  store i64 %n, ptr %t
  %q = load ptr, ptr %t
  store i8 2, ptr %q
  ret void
}

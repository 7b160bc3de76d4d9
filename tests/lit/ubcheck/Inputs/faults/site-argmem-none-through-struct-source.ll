; expect: not-correct
; A struct is no pointer argument, so the source is defined.
define void @h({ptr} %s) {
  %p = extractvalue {ptr} %s, 0
  store i8 1, ptr %p
  ret void
}

define i8 @src(ptr %p) {
  %s = insertvalue {ptr} poison, ptr %p, 0
  call void @h({ptr} %s) memory(readwrite, argmem: none)
  ret i8 0
}
define i8 @tgt(ptr %p) {
  ret i8 1
}

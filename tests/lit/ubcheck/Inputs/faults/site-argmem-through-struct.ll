; expect: not-correct
; A struct is no pointer argument.
define void @h({ptr} %s) {
  %p = extractvalue {ptr} %s, 0
  store i8 1, ptr %p
  ret void
}

define void @src(ptr %p) {
  %s = insertvalue {ptr} poison, ptr %p, 0
  call void @h({ptr} %s)
  ret void
}
define void @tgt(ptr %p) {
  %s = insertvalue {ptr} poison, ptr %p, 0
  call void @h({ptr} %s) memory(argmem: readwrite)
  ret void
}

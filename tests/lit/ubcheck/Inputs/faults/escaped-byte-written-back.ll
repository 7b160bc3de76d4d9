; expect: incorrect
; Memory model: a new store to a byte that the spawned thread may be writing.
declare void @spawn(ptr)
declare void @join()
define i8 @src() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @spawn(ptr %a)
  call void @join()
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @spawn(ptr %a)
  %o = load i8, ptr %a
  store i8 %o, ptr %a
  call void @join()
  %v = load i8, ptr %a
  ret i8 %v
}

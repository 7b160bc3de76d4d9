; expect: incorrect
; Memory model: the spawned thread may read the byte until @join, and the new store races with it.
declare void @spawn(ptr)
declare void @join()
define void @src() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @spawn(ptr %a)
  call void @join()
  ret void
}
define void @tgt() {
  %a = alloca i8
  store i8 0, ptr %a
  call void @spawn(ptr %a)
  %o = load i8, ptr %a
  store i8 7, ptr %a
  store i8 %o, ptr %a
  call void @join()
  ret void
}

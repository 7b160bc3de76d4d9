; expect: not-incorrect
; a constant may be read
@g = constant [4 x i8] c"abc\00"
declare void @u(ptr) memory(argmem: read, inaccessiblemem: readwrite)
define void @src() {
  call void @u(ptr getelementptr (i8, ptr @g, i64 1))
  ret void
}
define void @tgt() {
  call void @u(ptr getelementptr (i8, ptr @g, i64 1)) memory(inaccessiblemem: readwrite)
  ret void
}

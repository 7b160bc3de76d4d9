; expect: not-correct
; why: fclose deallocates the stream's buffer, which existed before the call.
declare i32 @fclose(ptr)
define void @src(ptr %p) {
  call i32 @fclose(ptr %p)
  ret void
}
define void @tgt(ptr %p) nofree {
  call i32 @fclose(ptr %p)
  ret void
}

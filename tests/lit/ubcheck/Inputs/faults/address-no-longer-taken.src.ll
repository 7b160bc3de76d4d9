; expect: correct
; Once its address is not taken, an internal function may be specialised.
define internal i32 @id(i32 %x) {
  ret i32 %x
}
define i32 @f() {
  %unused = ptrtoint ptr @id to i64
  %r = call i32 @id(i32 4)
  ret i32 %r
}

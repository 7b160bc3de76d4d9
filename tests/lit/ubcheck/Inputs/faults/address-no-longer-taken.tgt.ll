define internal i32 @id(i32 %x) {
  ret i32 4
}
define i32 @f() {
  %r = call i32 @id(i32 4)
  ret i32 %r
}

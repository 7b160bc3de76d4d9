@a = global i32 0
define ptr @f() {
  ret ptr @a
}
define void @set(i32 %x) {
  store i32 %x, ptr @a
  ret void
}

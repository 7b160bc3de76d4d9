; expect: correct
; globalopt gives an internal variable the name of its exported alias.
@v = internal global i32 0
@a = alias i32, ptr @v
define ptr @f() {
  ret ptr @a
}
define void @set(i32 %x) {
  store i32 %x, ptr @a
  ret void
}

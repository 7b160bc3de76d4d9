; expect: not-correct
; The target stores to a dynamic alloca of a call that has returned.

define ptr @src(i1 noundef %c, i8 noundef %k, i32 noundef %x) {
e:
  br i1 %c, label %y, label %n
y:
  %a = alloca i8, i8 %k
  store i8 1, ptr %a
  ret ptr %a
n:
  %z = call ptr @src(i1 true, i8 4, i32 0)
  ret ptr null
}
define ptr @tgt(i1 noundef %c, i8 noundef %k, i32 noundef %x) {
e:
  br i1 %c, label %y, label %n
y:
  %a = alloca i8, i8 %k
  store i8 1, ptr %a
  ret ptr %a
n:
  %z = call ptr @tgt(i1 true, i8 4, i32 0)
  %h = mul i32 %x, 2654435761
  %h2 = xor i32 %h, 305419896
  %h3 = mul i32 %h2, 40503
  %rare = icmp eq i32 %h3, 123456789
  br i1 %rare, label %y2, label %n2
y2:
  store i8 1, ptr %z
  ret ptr null
n2:
  ret ptr null
}

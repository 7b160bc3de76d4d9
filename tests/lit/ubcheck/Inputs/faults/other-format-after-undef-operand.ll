; expect: not-incorrect
; Both sides print the same text and leave the same memory.
define internal void @say(ptr %f, i32 %n) {
%r = call i32 (ptr, ...) @printf(ptr %f, i32 %n)
ret void }
@s = private constant [4 x i8] c"%d\0A\00"
@t = private constant [4 x i8] c"%x\0A\00"
declare void @uf(float)
define void @src()  {
e:
  call void @use(i32 undef)
  call void @say(ptr @s, i32 16)
  ret void
}
define void @tgt()  {
e:
  call void @use(i32 undef)
  call void @say(ptr @t, i32 22)
  ret void
}
declare void @use(i32)
declare i32 @printf(ptr, ...)
